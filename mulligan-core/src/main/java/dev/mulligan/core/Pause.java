package dev.mulligan.core;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * The quiet time that rate limits have put on one route and credential.
 *
 * @param count how many rate limits in a row it has met
 */
public record Pause(Instant until, int count) {
    public static final Pause NONE = new Pause(Instant.EPOCH, 0);

    public Optional<Instant> endAfter(Instant now) {
        return until.isAfter(now) ? Optional.of(until) : Optional.empty();
    }

    /** As long as the server named, or else twice as long as the last time. Limits met together count once. */
    Pause extended(Optional<Duration> named, Policy policy, Instant now) {
        boolean running = until.isAfter(now);
        if (running && named.isEmpty()) {
            return this;
        }
        Duration longest =
                Durations.max(policy.rateLimitWait(), policy.backoff().max());
        int inARow = until.plus(longest).isBefore(now) ? 0 : count;
        Instant end = now.plus(named.orElse(Durations.doubled(policy.rateLimitWait(), inARow, longest)));
        return new Pause(end.isAfter(until) ? end : until, running ? count : inARow + 1);
    }
}
