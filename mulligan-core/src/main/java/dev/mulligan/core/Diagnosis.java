package dev.mulligan.core;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a failure looks like, before anything is decided about it.
 *
 * @param evidence the lines that show the cause, best first
 * @param fingerprint equal for the same failure across runs, different for different failures
 * @param retryAfter how long the server asked to be left alone
 */
public record Diagnosis(Cause cause, List<EvidenceLine> evidence, String fingerprint, Optional<Duration> retryAfter) {
    public Diagnosis {
        evidence = List.copyOf(evidence);
    }

    /** A cause that was observed directly and not read from a log, such as a time limit. */
    public static Diagnosis observed(Cause cause, String rule, String text) {
        return new Diagnosis(cause, List.of(new EvidenceLine(0, text, rule)), rule, Optional.empty());
    }

    public Diagnosis withRetryAfter(Optional<Duration> wait) {
        return new Diagnosis(cause, evidence, fingerprint, wait);
    }

    /** The best line of evidence, or what the cause means when there is none. */
    public String message() {
        return evidence.isEmpty() ? cause.meaning() : evidence.get(0).text();
    }
}
