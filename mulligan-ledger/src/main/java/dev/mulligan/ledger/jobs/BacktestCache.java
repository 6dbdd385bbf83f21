package dev.mulligan.ledger.jobs;

import dev.mulligan.ledger.Database;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/** The runs that a backtest has fetched, each as a document that only the backtest reads. */
public final class BacktestCache {
    private static final Duration KEPT = Duration.ofDays(14);

    private final Database database;
    private final InstantSource clock;

    public BacktestCache(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Nothing, unless it was stored under this {@code version}, which stands for all that it depends on. */
    public Optional<String> find(String repo, long runId, String version) {
        String sql = "SELECT evidence FROM backtest_runs WHERE repo = ? AND run_id = ? AND version = ?";
        return database.query(sql, row -> row.getString(1), repo, runId, version).stream()
                .findFirst();
    }

    public void store(String repo, long runId, String version, String evidence) {
        Instant now = clock.instant();
        database.atomically(() -> {
            database.update("DELETE FROM backtest_runs WHERE recorded_at < ?", now.minus(KEPT));
            database.update("""
                    INSERT INTO backtest_runs (repo, run_id, version, evidence, recorded_at) VALUES (?, ?, ?, ?, ?)
                    ON CONFLICT (repo, run_id) DO UPDATE
                      SET version = excluded.version, evidence = excluded.evidence, recorded_at = excluded.recorded_at
                    """, repo, runId, version, evidence, now);
        });
    }
}
