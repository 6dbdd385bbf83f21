package dev.mulligan.classify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mulligan.core.Cause;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContradictionTest {
    private final Classifier classifier = Classifier.of(List.of(), text -> text, Clock.systemUTC());

    @Test
    void aCleanUpsServerErrorDoesNotExcuseARefusal() {
        String log =
                "curl: (22) The requested URL returned error: 401\ncurl: (22) The requested URL returned error: 503\n";
        assertThat(classifier.classify(log).cause()).isEqualTo(Cause.AUTH);
    }

    @Test
    void aFailureThatTheToolRetriedDoesNotExplainASilentEnd() {
        assertThat(classifier
                        .classify("fetch failed, retrying\nbuilding site\n")
                        .cause())
                .isEqualTo(Cause.UNKNOWN);
    }
}
