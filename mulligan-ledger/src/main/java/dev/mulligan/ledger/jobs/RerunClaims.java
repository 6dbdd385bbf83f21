package dev.mulligan.ledger.jobs;

import dev.mulligan.ledger.Database;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** Lets one of several gates that share a ledger ask for the rerun of an attempt. */
public final class RerunClaims {
    /** By then GitHub itself shows the new attempt, or else the gate that held the claim has died. */
    private static final Duration LEASE = Duration.ofMinutes(5);

    private final Database database;
    private final InstantSource clock;

    public RerunClaims(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** True for exactly one caller. */
    public boolean claim(String attempt) {
        Instant now = clock.instant();
        return database.transaction(() -> {
            database.update("DELETE FROM rerun_claims WHERE claimed_at < ?", now.minus(LEASE));
            String insert = "INSERT INTO rerun_claims (attempt, claimed_at) VALUES (?, ?) ON CONFLICT DO NOTHING";
            return database.update(insert, attempt, now) == 1;
        });
    }

    /** For a claimant that knows that no rerun was started. */
    public void release(String attempt) {
        database.update("DELETE FROM rerun_claims WHERE attempt = ?", attempt);
    }
}
