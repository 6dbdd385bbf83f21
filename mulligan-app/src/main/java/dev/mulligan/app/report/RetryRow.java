package dev.mulligan.app.report;

import dev.mulligan.core.Cause;
import dev.mulligan.core.Durations;
import dev.mulligan.ledger.report.Retries;
import java.util.Comparator;
import tools.jackson.core.JsonGenerator;

/**
 * What came of retrying one cause in one place.
 *
 * @param where a route, or the repository of CI reruns
 */
record RetryRow(String where, boolean ofCi, Cause cause, Retries retries) {
    static final Comparator<RetryRow> MOST_WASTE_FIRST = Comparator.<RetryRow>comparingLong(
                    row -> -row.retries.wastedTime().toMillis())
            .thenComparingLong(row -> -row.retries.total())
            .thenComparing(RetryRow::where)
            .thenComparing(RetryRow::cause);

    /** Fewer say nothing either way. */
    private static final int ENOUGH = 5;

    String label() {
        return where + (ofCi ? ", CI reruns" : "") + " (" + cause.code() + ")";
    }

    /** The time wasted, and what to do. */
    String note() {
        return (retries.wasted() == 0 ? "" : Durations.format(retries.wastedTime()) + " wasted. ") + nextStep();
    }

    String nextStep() {
        if (retries.total() < ENOUGH) {
            return "Too few to judge by.";
        }
        if (retries.paidOff() >= retries.wasted()) {
            return "Retrying pays here; keep it.";
        }
        if (ofCi) {
            return "Most reruns fail again: read the log first, or let 'mulligan gate' decide.";
        }
        return retries.paidOff() == 0
                ? "Retrying never helped: fix the cause, or leave it out of --retry-on."
                : "Most retries fail: try a longer --delay or fewer --attempts.";
    }

    void write(JsonGenerator json) {
        json.writeStringProperty(ofCi ? "repo" : "route", where);
        json.writeStringProperty("cause", cause.code());
        BriefingJson.write(retries, json);
        json.writeStringProperty("next_step", nextStep());
    }
}
