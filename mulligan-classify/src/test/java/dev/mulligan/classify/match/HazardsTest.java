package dev.mulligan.classify.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HazardsTest {
    @ParameterizedTest
    @ValueSource(strings = {"a{999}(?i){999}(?i){999}", "a{999}\\Q\\E{999}", "\\\\(?)?"})
    void aRepeatThatReachesBackIsRefused(String regex) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LinePattern.untrusted(regex))
                .withMessageContaining("repeats flags");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"(?i)[\\x{80}-\\x{ffff}]", "a(?si:[t-✗])", "(?i)\\x{1c88}", "(?i)[\\x80-\\x{1c80}]", "(?i)ᲀ"})
    void aPatternThatWouldNeverCompileIsRefused(String regex) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LinePattern.untrusted(regex))
                .withMessageContaining("drop (?i)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[\\x{80}-\\x{ffff}]",
                "(?i)[^\\x00-\\x7f]",
                "(?i)[а-я]|[\\x{4e00}-\\x{9fff}]",
                "(?i)✗|\\pL",
                "(\\(?a)*"
            })
    void otherPatternsWork(String regex) {
        assertThat(LinePattern.untrusted(regex).indexIn("ошибка")).isZero();
    }
}
