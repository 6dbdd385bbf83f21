package dev.mulligan.core;

import java.util.Locale;

/** Why a decision went the way it did, with its step on the escalation ladder. */
public enum Reason {
    RETRYABLE(1),
    MAX_RETRIES_EXCEEDED(2),
    CIRCUIT_OPEN(2),
    WAIT_TOO_LONG(2),
    RECURRED(2),
    NOT_RETRYABLE(3),
    NEVER_RECOVERS(3),
    SIDE_EFFECTS(3),
    CANNOT_REPEAT(3),
    /** The work could not be started, or Mulligan could not do its own part. */
    CANNOT_RUN(3),
    HARD_STOP(4),
    CANCELLED(0);

    private final int level;

    Reason(int level) {
        this.level = level;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The ladder's level for a stop. A timeout or a loop is level 4, whatever else stood against a retry. */
    int levelFor(Cause cause) {
        return cause.isHardStop() && level > 1 ? HARD_STOP.level : level;
    }
}
