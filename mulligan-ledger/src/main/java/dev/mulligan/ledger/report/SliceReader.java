package dev.mulligan.ledger.report;

import dev.mulligan.core.Cause;
import dev.mulligan.ledger.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Has the database sum up a slice, since fetching its rows would take several times as long. */
record SliceReader(Database database) {
    /** Failures in runs that passed need no telling apart, and come with no fingerprint. */
    private static final String FAILURES = """
            SELECT CASE WHEN r.stopped_by IS NOT NULL THEN a.fingerprint END AS fingerprint, r.route, a.cause,
              COUNT(*) AS attempts,
              COUNT(*) FILTER (WHERE a.number = 1) AS firsts,
              COUNT(*) FILTER (WHERE a.delay_ms IS NULL) AS lasts,
              SUM(a.duration_ms + COALESCE(a.delay_ms, 0)) AS all_ms,
              SUM(a.duration_ms) FILTER (WHERE a.number = 1) AS first_ms,
              MIN(r.started_at) AS first_seen, MAX(r.started_at) AS last_seen
            FROM runs r JOIN attempts a ON a.run_id = r.id
            WHERE r.started_at >= ? AND r.started_at < ? AND a.cause <> 'cancelled'
            GROUP BY 1, 2, 3
            """;

    private static final String RUNS = """
            SELECT COUNT(*) - COUNT(stopped_by) AS passed, COUNT(*) FILTER (WHERE stopped_by <> 'cancelled') AS failed
            FROM runs WHERE started_at >= ? AND started_at < ?
            """;

    /** The attempts with one failure, in runs that passed or else in runs that did not, which makes it a burn. */
    record Failures(RouteCause where, Totals totals, Optional<Burn> burn) {}

    /** All that a slice holds. */
    record Sums(Slice slice, List<Failures> failures, Totals runs) {}

    /** Failures come first, so that a run recorded meanwhile cannot have recovered without having passed. */
    Sums read(Slice slice) {
        return new Sums(
                slice,
                database.query(FAILURES, this::failures, slice.from(), slice.until()),
                database.query(RUNS, SliceReader::runs, slice.from(), slice.until())
                        .get(0));
    }

    private Failures failures(ResultSet row) throws SQLException {
        RouteCause where = new RouteCause(
                row.getString("route"), Cause.of(row.getString("cause")).orElse(Cause.UNKNOWN));
        long attempts = row.getLong("attempts");
        long firsts = row.getLong("firsts");
        String fingerprint = row.getString("fingerprint");
        if (fingerprint == null) {
            // Each failure of a run that passed was followed by a retry.
            return new Failures(
                    where, new Totals(0, firsts, 0, new Retries(attempts, 0, Duration.ZERO)), Optional.empty());
        }
        Duration time = Duration.ofMillis(row.getLong("all_ms"));
        Retries wasted = new Retries(0, attempts - firsts, time.minusMillis(row.getLong("first_ms")));
        Burn burn = new Burn(
                where.route(),
                where.cause(),
                fingerprint,
                attempts,
                row.getLong("lasts"),
                time,
                database.time(row, "first_seen"),
                database.time(row, "last_seen"));
        return new Failures(where, new Totals(0, 0, 0, wasted), Optional.of(burn));
    }

    private static Totals runs(ResultSet row) throws SQLException {
        return new Totals(row.getLong("passed"), 0, row.getLong("failed"), Retries.NONE);
    }
}
