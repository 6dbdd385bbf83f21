package dev.mulligan.core;

import dev.mulligan.core.Decision.Retry;
import dev.mulligan.core.Decision.Stop;
import java.util.Optional;

/** Drives {@link Attempts} for work that blocks. */
public final class RetryLoop {
    /** The work. Its result, if it has one, is its own to keep. */
    @FunctionalInterface
    public interface Work<X extends Exception> {
        /** Makes one attempt, and returns the evidence if it failed. */
        Optional<Evidence> attempt(int number) throws X, InterruptedException;

        /** Hears each decision before the loop acts on it. {@code failure} is absent when the breaker spoke first. */
        default void decided(Decision decision, Optional<Evidence> failure) throws X, InterruptedException {}

        /** Runs after a wait, before the breaker is asked again. */
        default void waited() throws X, InterruptedException {}
    }

    private RetryLoop() {}

    /** Returns why it gave up, or nothing when the work succeeded. */
    public static <X extends Exception> Optional<Stop> run(Attempts attempts, Work<X> work, Sleeper sleeper)
            throws X, InterruptedException {
        try {
            while (true) {
                Optional<Decision> refusal = attempts.begin();
                Optional<Evidence> failure = refusal.isPresent() ? Optional.empty() : work.attempt(attempts.number());
                if (refusal.isEmpty() && failure.isEmpty()) {
                    attempts.succeeded();
                    return Optional.empty();
                }
                Decision decision = failure.isPresent() ? attempts.failed(failure.get()) : refusal.orElseThrow();
                work.decided(decision, failure);
                if (decision instanceof Stop stop) {
                    return Optional.of(stop);
                }
                sleeper.sleep(((Retry) decision).delay());
                work.waited();
            }
        } finally {
            attempts.abandon();
        }
    }
}
