package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternSetTest {
    private final List<Line> found = new ArrayList<>();
    private final PatternSet.Listener listener = (line, text, regex) -> found.add(new Line(line, text));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2030-01-01T00:00:00.1234567Z error: it broke",
                "build\tRun make\t\uFEFF2030-01-01T00:00:00.1234567Z error: it broke",
                "[2030-01-01T00:00:00.123Z] error: it broke",
                "2030-01-01T00:00:00.123456Z 01E error: it broke",
                "10:20:30 error: it broke",
                "#12 3.456 error: it broke",
                "\u001b[1;31merror\u001b[0m: it broke",
                "^[[31merror^[[0m: it broke",
                "\u001b[8mha:////4AbC=\u001b[0merror: it broke",
                "\u001b]8;;https://example.com\u001b\\error\u001b]8;;\u001b\\: it broke",
                "10%\r50%\rerror: it broke\r"
            })
    void seesAProgramsOwnText(String line) {
        PatternSet.of(List.of("^error: it broke$")).scan("first\n" + line + "\n", listener);
        assertThat(found).containsExactly(new Line(2, "error: it broke"));
    }

    @Test
    void numbersLinesInOrderAcrossBlocksAndThreadsHoweverTheBytesArrive() throws IOException {
        StringBuilder log = new StringBuilder();
        List<Line> expected = new ArrayList<>();
        for (int line = 1; line <= 400_000; line++) {
            log.append(line % 7 == 0 ? "needle " + line : "\u001b[32msome hay\u001b[0m")
                    .append('\n');
            if (line % 7 == 0) {
                expected.add(new Line(line, "needle " + line));
            }
        }
        InputStream trickle =
                new FilterInputStream(new ByteArrayInputStream(log.toString().getBytes(UTF_8))) {
                    @Override
                    public int read(byte[] buffer, int offset, int length) throws IOException {
                        return in.read(buffer, offset, Math.min(length, 777));
                    }
                };
        PatternSet.of(List.of("needle")).scan(trickle, listener);
        assertThat(found).isEqualTo(expected);
    }

    @Test
    void findsAPhraseWhereAnEndlessLineIsCut() {
        PatternSet set = PatternSet.of(List.of("needle in hay"));
        for (int before = BlockReader.BLOCK_SIZE - 20; before < BlockReader.BLOCK_SIZE + 5; before++) {
            found.clear();
            set.scan("x".repeat(before) + " needle in hay " + "y".repeat(9000), listener);
            assertThat(found)
                    .isNotEmpty()
                    .allMatch(line -> line.number() == 1 && line.text().length() < 7000);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"((a{999}){999}){999}", "(a{1,900}){1,900}", "(?=a)", "(a)\\1", "[a"})
    void refusesAUsersPatternThatCouldNotRunInLinearTime(String regex) {
        assertThatIllegalArgumentException().isThrownBy(() -> LinePattern.untrusted(regex));
    }
}
