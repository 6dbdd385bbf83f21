package dev.mulligan.ledger;

import dev.mulligan.core.LedgerException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** A SQLite file, set up so that many processes can share it. */
record Sqlite(Path file) implements Store {
    private static final int BUSY_TIMEOUT_MILLIS = 5000;
    private static final int WAL_SWITCH_TRIES = 200;

    @Override
    public String name() {
        return file.toString();
    }

    @Override
    public Connection connect() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.setGetGeneratedKeys(false);
        config.enforceForeignKeys(true);
        // With a write-ahead log this survives any crash of the process; a power cut can lose only the latest runs.
        config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
        // As a URI, so that a '?' in the path is not read as the start of options.
        return config.createConnection("jdbc:sqlite:" + file.toUri());
    }

    /** A deferred transaction that later wants to write would fail at once, whatever the busy timeout. */
    @Override
    public void begin(Connection connection, String subject) throws SQLException {
        Database.execute(connection, "BEGIN IMMEDIATE");
    }

    @Override
    public boolean isLost(SQLException failure) {
        return false;
    }

    @Override
    public Duration clockLead() {
        return Duration.ZERO;
    }

    @Override
    public Store another() {
        return this;
    }

    @Override
    public String adapted(String script) {
        return script;
    }

    @Override
    public int version(Database database) {
        return database.query("PRAGMA user_version", row -> row.getInt(1)).get(0);
    }

    /** SQLite does not wait for others when it changes the journal, so processes that create a file together try again. */
    @Override
    public void prepare(Database database) {
        for (int tries = 1; ; tries++) {
            try {
                database.query("PRAGMA journal_mode = WAL", row -> row.getString(1));
                return;
            } catch (LedgerException e) {
                boolean busy = e.getCause() instanceof SQLException cause
                        && cause.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code;
                if (!busy || tries == WAL_SWITCH_TRIES) {
                    throw e;
                }
                // Taking the write lock does wait, and so lets the other process finish.
                database.atomically(() -> {});
            }
        }
    }

    @Override
    public void setVersion(Database database, int version) {
        database.script("PRAGMA user_version = " + version);
    }
}
