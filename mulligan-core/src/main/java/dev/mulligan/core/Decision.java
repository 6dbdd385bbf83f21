package dev.mulligan.core;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Whether to try again, and why. */
public sealed interface Decision {
    Reason reason();

    /** The reason as a clause for a person. */
    String explanation();

    /** Try again after {@code delay}. */
    record Retry(Duration delay, String explanation) implements Decision {
        @Override
        public Reason reason() {
            return Reason.RETRYABLE;
        }
    }

    /**
     * Give up.
     *
     * @param cause what the last failure was, or what opened the circuit
     * @param nextStep what a person should do, as a sentence
     * @param comeBackAt when another try makes sense, if that is known
     */
    record Stop(Reason reason, Cause cause, String explanation, String nextStep, Optional<Instant> comeBackAt)
            implements Decision {
        public static Stop because(Reason reason, Cause cause, String explanation, String nextStep) {
            return new Stop(reason, cause, explanation, nextStep, Optional.empty());
        }

        public static Stop cancelled() {
            return because(Reason.CANCELLED, Cause.CANCELLED, Cause.CANCELLED.meaning(), Cause.CANCELLED.advice());
        }

        static Stop deadlinePassed() {
            return because(Reason.HARD_STOP, Cause.TIMEOUT, "the deadline has passed", Cause.TIMEOUT.advice());
        }

        static Stop circuitOpen(Cause cause, Instant until) {
            return new Stop(
                    Reason.CIRCUIT_OPEN,
                    cause,
                    "this route keeps failing (" + cause.code() + "), so its circuit is open",
                    comeBack(until) + " If it is fixed, 'mulligan breaker reset' closes the circuit now.",
                    Optional.of(until));
        }

        static Stop waitTooLong(Cause cause, String explanation, Instant until) {
            return new Stop(Reason.WAIT_TOO_LONG, cause, explanation, comeBack(until), Optional.of(until));
        }

        /** From 2 to 4, or 0 for a cancellation. */
        public int escalationLevel() {
            return reason.levelFor(cause);
        }

        /** When to come back, as the end of a message; empty if that is not known. */
        public String comeBackClause() {
            return comeBackAt.map(time -> "; come back at " + roundedUp(time)).orElse("");
        }

        private static String comeBack(Instant time) {
            return "Come back at " + roundedUp(time) + ".";
        }

        private static Instant roundedUp(Instant time) {
            return time.plusNanos(999_999_999).truncatedTo(ChronoUnit.SECONDS);
        }
    }
}
