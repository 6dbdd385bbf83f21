package dev.mulligan.bench.classify;

import dev.mulligan.classify.Classifier;
import dev.mulligan.classify.secret.Redactor;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What one short error costs the proxy and the library. */
public final class MessageBench {
    private static final int CALLS = 20_000;
    private static final List<String> MESSAGES = List.of(
            "HTTP 429\n{\"error\":{\"message\":\"Rate limit reached. Please try again in 2s.\",\"code\":\"rate_limit_exceeded\"}}",
            "HTTP 529\n{\"type\":\"error\",\"error\":{\"type\":\"overloaded_error\",\"message\":\"Overloaded\"}}",
            "java.io.UncheckedIOException: send failed\nCaused by: java.net.SocketException: Connection reset",
            "java.lang.IllegalStateException: the cart is closed");

    private MessageBench() {}

    public static void main(String[] arguments) {
        Classifier classifier = Classifier.of(List.of(), Redactor.of(Map.of())::redact, Clock.systemUTC());
        MESSAGES.forEach(message -> microsEach(classifier, message));
        for (String message : MESSAGES) {
            String cause = classifier.classify(message).cause().code();
            System.out.printf(Locale.ROOT, "%-12s %6.1f microseconds%n", cause, microsEach(classifier, message));
        }
    }

    private static double microsEach(Classifier classifier, String message) {
        long start = System.nanoTime();
        for (int i = 0; i < CALLS; i++) {
            if (classifier.classify(message).evidence().isEmpty()) {
                throw new IllegalStateException("no evidence in " + message);
            }
        }
        return (System.nanoTime() - start) / 1000.0 / CALLS;
    }
}
