package dev.mulligan.classify;

import static dev.mulligan.classify.Logs.CLASSIFIER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mulligan.core.Cause;
import dev.mulligan.core.Diagnosis;
import dev.mulligan.core.EvidenceLine;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A long log is cut into blocks, which several threads search. Neither may show in the answer. */
class LongLogTest {
    private static final int BLOCK = 256 * 1024;
    private static final String FAILING_STEP = """
            ##[group]Run make
            shell: /usr/bin/bash -e {0}
            ##[endgroup]
            \u001b[31merror\u001b[0m: could not fetch the index
            curl: (22) The requested URL returned error: 429
            Retry-After: 7
            ##[error]Process completed with exit code 22.
            """;

    /** The second block is searched by the caller's thread, and the twentieth by another. */
    @ParameterizedTest
    @ValueSource(ints = {1, 19})
    void theAnswerIsThatOfAShortLogWhereverABlockEnds(int blocksBefore) {
        Diagnosis expected = CLASSIFIER.classify(FAILING_STEP);
        assertThat(expected.cause()).isEqualTo(Cause.RATE_LIMIT);
        String line = "x".repeat(63) + "\n";
        int lines = blocksBefore * BLOCK / line.length() - 4;
        String before = line.repeat(lines);
        String after = "Post job cleanup.\n" + line.repeat(2 * BLOCK / line.length());
        for (int shift = 0; shift < 4 * line.length(); shift += 11) {
            Diagnosis actual = CLASSIFIER.classify(before + " ".repeat(shift) + "\n" + FAILING_STEP + after);
            assertThat(actual).isEqualTo(movedDown(expected, lines + 1));
        }
    }

    private static Diagnosis movedDown(Diagnosis diagnosis, int lines) {
        List<EvidenceLine> evidence = diagnosis.evidence().stream()
                .map(shown -> new EvidenceLine(shown.line() + lines, shown.text(), shown.rule()))
                .toList();
        return new Diagnosis(diagnosis.cause(), evidence, diagnosis.fingerprint(), diagnosis.retryAfter());
    }
}
