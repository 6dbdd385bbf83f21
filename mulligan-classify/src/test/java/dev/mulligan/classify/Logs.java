package dev.mulligan.classify;

import dev.mulligan.classify.secret.Redactor;
import dev.mulligan.core.Cause;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** What the classifier's tests share. */
final class Logs {
    static final Clock CLOCK = Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC);
    static final Classifier CLASSIFIER =
            Classifier.of(List.of(), Redactor.of(Map.of("DEPLOY_TOKEN", "open-sesame"))::redact, CLOCK);

    private Logs() {}

    static Cause causeOf(String log) {
        return CLASSIFIER.classify(log).cause();
    }

    static String ordinaryLines(int count) {
        return "Compiling the next module\n".repeat(count);
    }
}
