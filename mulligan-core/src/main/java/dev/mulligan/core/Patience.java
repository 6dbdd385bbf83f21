package dev.mulligan.core;

import dev.mulligan.core.Decision.Retry;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * How one of many concurrent calls waits for its route. A command has none of this, and stops at an open circuit.
 *
 * @param limit how long in all it will wait for an open circuit
 * @param sitsOutCoolDown whether that goes for the cool-down too, or only for the outcome of another caller's probe
 */
public record Patience(Duration limit, boolean sitsOutCoolDown) {
    public static final Patience NONE = new Patience(Duration.ZERO, false);

    private static final Retry AWAIT_PROBE = new Retry(Duration.ofMillis(50), "another call is probing the route");
    private static final Duration WIDEST_SPREAD = Duration.ofSeconds(2);

    /** The wait for a circuit that is blocked until {@code end}, unless that is more than is left after {@code spent}. */
    Optional<Retry> forCircuit(boolean beingProbed, Instant end, Duration spent, Instant now) {
        Retry wait = beingProbed ? AWAIT_PROBE : new Retry(Duration.between(now, end), "the route's circuit is open");
        boolean affordable = spent.plus(wait.delay()).compareTo(limit) <= 0;
        return affordable && (beingProbed || sitsOutCoolDown) ? Optional.of(wait) : Optional.empty();
    }

    /**
     * Adds up to a quarter to a rate limit's pause. Callers then return one after another, and the first to be refused
     * again pauses the rest before they are sent.
     */
    static Decision spread(Decision decision, Backoff backoff, int attempt) {
        if (!(decision instanceof Retry retry)) {
            return decision;
        }
        Duration widest = Durations.min(retry.delay().dividedBy(4), WIDEST_SPREAD);
        long extra = new SplittableRandom(backoff.seed() - attempt).nextLong(widest.toMillis() + 1);
        return new Retry(Durations.min(retry.delay().plusMillis(extra), backoff.max()), retry.explanation());
    }
}
