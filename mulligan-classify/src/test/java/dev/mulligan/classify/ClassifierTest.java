package dev.mulligan.classify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mulligan.core.Cause;
import dev.mulligan.core.Diagnosis;
import dev.mulligan.core.EvidenceLine;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassifierTest {
    @Test
    void findsTheCauseAndTheWait() {
        Diagnosis diagnosis = Classifier.of(List.of(), text -> text, Clock.systemUTC())
                .classify("ok\n2024-01-01T00:00:00.1Z \u001b[31mHTTP\u001b[0m 429\nRetry-After: 7");
        assertThat(diagnosis.cause()).isEqualTo(Cause.RATE_LIMIT);
        assertThat(diagnosis.evidence()).containsExactly(new EvidenceLine(2, "HTTP 429", "http.429"));
        assertThat(diagnosis.retryAfter()).contains(Duration.ofSeconds(7));
    }
}
