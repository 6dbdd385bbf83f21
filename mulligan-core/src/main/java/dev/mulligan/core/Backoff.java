package dev.mulligan.core;

import java.time.Duration;
import java.util.SplittableRandom;

/**
 * Waits that double. The wait after attempt n is {@code min(max, delay * 2^(n-1) * j)}, with j between 1 and 1.25, so
 * that clients which failed together do not return together and nobody waits less than they asked for. At the cap the
 * jitter points down instead.
 *
 * @param seed fixes the jitter, which keeps the decision a pure function
 */
public record Backoff(Duration delay, Duration max, long seed) {
    public static final Duration DEFAULT_DELAY = Duration.ofSeconds(10);
    public static final Duration DEFAULT_MAX = Duration.ofMinutes(5);
    private static final double JITTER = 0.25;

    public Backoff {
        if (delay.isNegative() || max.isNegative()) {
            throw new IllegalArgumentException("a delay cannot be negative");
        }
    }

    public Duration after(int attempt) {
        double spread = JITTER * new SplittableRandom(seed + attempt).nextDouble();
        Duration plain = Durations.doubled(delay, attempt - 1, max);
        Duration shortest = Durations.min(delay, max);
        return plain.equals(max)
                ? Durations.max(shortest, scaled(max, 1 - spread))
                : Durations.min(max, scaled(plain, 1 + spread));
    }

    private static Duration scaled(Duration duration, double factor) {
        return Duration.ofMillis(Math.round((double) duration.toMillis() * factor));
    }
}
