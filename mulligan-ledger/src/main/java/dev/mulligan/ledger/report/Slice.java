package dev.mulligan.ledger.report;

import dev.mulligan.ledger.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The runs that started from one time until before another. They are few enough to sort in memory, and for a shared
 * ledger to answer before it is taken for a dead one.
 *
 * @param step the step of the trend that it lies in
 */
record Slice(int step, Instant from, Instant until) {
    private static final int MOST_RUNS = 5000;

    /** Covers the time from the first edge to the last, and crosses none. */
    static List<Slice> between(List<Instant> edges, Database database) {
        List<Slice> slices = new ArrayList<>();
        for (int step = 0; step + 1 < edges.size(); step++) {
            Instant end = edges.get(step + 1);
            for (Instant from = edges.get(step); from.isBefore(end); ) {
                Instant until = whereFull(from, end, database);
                slices.add(new Slice(step, from, until));
                from = until;
            }
        }
        return slices;
    }

    private static Instant whereFull(Instant from, Instant end, Database database) {
        List<Instant> full = database.query(
                "SELECT started_at FROM runs WHERE started_at > ? AND started_at < ? ORDER BY started_at LIMIT 1 OFFSET ?",
                row -> database.time(row, "started_at"),
                from,
                end,
                MOST_RUNS);
        return full.isEmpty() ? end : full.get(0);
    }
}
