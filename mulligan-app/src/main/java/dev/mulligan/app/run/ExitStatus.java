package dev.mulligan.app.run;

import dev.mulligan.core.Cause;
import dev.mulligan.core.Decision;
import dev.mulligan.core.Diagnosis;
import dev.mulligan.core.Reason;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** The statuses that {@code run} chooses itself, and what a command's own can mean. */
final class ExitStatus {
    static final int BAD_OUTPUT = 65;
    static final int TRY_LATER = 75;
    static final int TIMED_OUT = 124;
    static final int OWN_ERROR = 125;

    private ExitStatus() {}

    /** {@code commandStatus} is absent when no attempt exited by itself. */
    static int of(Decision.Stop stop, OptionalInt commandStatus) {
        if (stop.reason() == Reason.CIRCUIT_OPEN || stop.reason() == Reason.WAIT_TOO_LONG) {
            return TRY_LATER;
        }
        if (stop.cause().isHardStop()) {
            return TIMED_OUT;
        }
        if (commandStatus.orElse(0) != 0) {
            return commandStatus.getAsInt();
        }
        return stop.cause().isBadOutput() ? BAD_OUTPUT : 1;
    }

    /** The signal behind a status. Only the usual ones count, since npm, for one, exits with other numbers above 128. */
    static Optional<Diagnosis> signal(int status) {
        return switch (status - 128) {
            case 1 -> killedBy(Cause.CRASH, "HUP");
            case 2 -> killedBy(Cause.CANCELLED, "INT");
            case 3 -> killedBy(Cause.CRASH, "QUIT");
            case 4 -> killedBy(Cause.CRASH, "ILL");
            case 6 -> killedBy(Cause.CRASH, "ABRT");
            case 7 -> killedBy(Cause.CRASH, "BUS");
            case 8 -> killedBy(Cause.CRASH, "FPE");
            case 9 -> killedBy(Cause.CRASH, "KILL");
            case 11 -> killedBy(Cause.CRASH, "SEGV");
            case 15 -> killedBy(Cause.CRASH, "TERM");
            default -> Optional.empty();
        };
    }

    /** What a status means by convention, for when the output says nothing. */
    static Optional<Diagnosis> convention(int status) {
        return switch (status) {
            case TIMED_OUT ->
                Optional.of(Diagnosis.observed(Cause.TIMEOUT, "exit-124", "exit status 124, which timeout(1) gives"));
            case 126, 127 ->
                Optional.of(Diagnosis.observed(
                        Cause.CONFIG,
                        "exit-" + status,
                        "exit status " + status + ": a command is missing or cannot be run"));
            case 141 ->
                Optional.of(Diagnosis.observed(
                        Cause.UNKNOWN,
                        "exit-141",
                        "exit status 141: a pipe's reader, such as head, left before its writer was done"));
            default -> Optional.empty();
        };
    }

    private static Optional<Diagnosis> killedBy(Cause cause, String signal) {
        return Optional.of(Diagnosis.observed(
                cause, "signal-" + signal.toLowerCase(Locale.ROOT), "the command was ended by SIG" + signal));
    }
}
