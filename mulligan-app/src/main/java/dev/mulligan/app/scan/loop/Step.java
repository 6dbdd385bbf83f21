package dev.mulligan.app.scan.loop;

import dev.mulligan.app.scan.event.ToolCall;
import dev.mulligan.app.scan.event.ToolResult;
import org.jspecify.annotations.Nullable;

/** A tool's result, kept to be compared with later ones. Most failures are alone, so comparing is prepared lazily. */
final class Step {
    private final ToolCall call;
    private final boolean failed;
    private final String output;
    private final Mark mark;
    private @Nullable String identity;
    private @Nullable String essence;

    /** {@code mark} is that of the latest failure, which may be this one. */
    Step(ToolResult result, Mark mark) {
        this.call = result.call();
        this.failed = result.failed();
        this.output = Outputs.bounded(result.output().get());
        this.mark = mark;
    }

    boolean failed() {
        return failed;
    }

    Mark mark() {
        return mark;
    }

    String output() {
        return output;
    }

    String description() {
        return Outputs.bounded(call.describe());
    }

    /** The same call that failed again, or that worked again and showed nothing new. */
    boolean repeats(Step other) {
        return failed == other.failed
                && call.tool().equals(other.call.tool())
                && identity().equals(other.identity())
                && (failed || essence().equals(other.essence()));
    }

    /** Silence is no error: five searches that find nothing are work. So is a command that edits and then tests. */
    boolean failsLike(Step other) {
        return failed
                && other.failed
                && !essence().isEmpty()
                && essence().equals(other.essence())
                && !Activity.editsByCommand(call);
    }

    boolean wasMadeWith(Step other) {
        return call.batch() == other.call.batch();
    }

    private String identity() {
        if (identity == null) {
            identity = call.identity();
        }
        return identity;
    }

    private String essence() {
        if (essence == null) {
            essence = Outputs.essence(output);
        }
        return essence;
    }
}
