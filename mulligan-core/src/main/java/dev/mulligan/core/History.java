package dev.mulligan.core;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What came before a failure. It can veto or delay a retry, and never grants one.
 *
 * @param earlier the causes of this work's earlier attempts, in order
 * @param recurred whether a rerun of this job already failed in the same way
 * @param neverRecovers whether earlier reruns show that this failure does not go away
 * @param circuitOpenUntil the end of the route's cool-down, if its circuit is open
 * @param pausedUntil the end of the pause that a rate limit put on the route
 */
public record History(
        List<Cause> earlier,
        boolean recurred,
        boolean neverRecovers,
        Optional<Instant> circuitOpenUntil,
        Optional<Instant> pausedUntil) {
    public static final History NONE = after(List.of());

    public History {
        earlier = List.copyOf(earlier);
    }

    public static History after(List<Cause> earlier) {
        return new History(earlier, false, false, Optional.empty(), Optional.empty());
    }

    public History withReruns(boolean sameFailureAgain, boolean noRecoveryEver) {
        return new History(earlier, sameFailureAgain, noRecoveryEver, circuitOpenUntil, pausedUntil);
    }

    public History withRoute(Optional<Instant> openUntil, Optional<Instant> pauseEnd) {
        return new History(earlier, recurred, neverRecovers, openUntil, pauseEnd);
    }

    /** The number of the attempt that has just failed. */
    public int attempt() {
        return earlier.size() + 1;
    }
}
