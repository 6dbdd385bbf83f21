package dev.mulligan.app.report;

import dev.mulligan.app.html.Card;
import dev.mulligan.core.RunRecord;
import java.time.Instant;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;

/** One item of the report. */
sealed interface Concern permits BlockedRoute, RepeatedFailure, RecurringJob, FlakyItem {
    Topic topic();

    /** Its place within its topic: the heaviest comes first. */
    long weight();

    /** False when the trouble seems to be over. */
    default boolean needsAttention() {
        return true;
    }

    /** The latest run that shows it. It is fetched when asked for, since most concerns are never listed. */
    default Optional<RunRecord> example() {
        return Optional.empty();
    }

    Card card(Instant now);

    /** The fields that are its own. */
    void write(JsonGenerator json);
}
