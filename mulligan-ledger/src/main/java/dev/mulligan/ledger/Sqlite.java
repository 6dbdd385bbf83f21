package dev.mulligan.ledger;

import dev.mulligan.core.LedgerException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** Connects to a SQLite file in the way that lets many processes share it. */
final class Sqlite {
    private static final int BUSY_TIMEOUT_MILLIS = 5000;
    private static final int WAL_SWITCH_TRIES = 200;

    private Sqlite() {}

    static Connection connect(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.setGetGeneratedKeys(false);
        config.enforceForeignKeys(true);
        // With a write-ahead log this survives any crash of the process; a power cut can lose only the latest runs.
        config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
        try {
            // As a URI, so that a '?' in the path is not read as the start of options.
            return config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw Database.failure(file.toString(), e);
        }
    }

    /** Done once for a file. SQLite does not wait for others here, so processes that create it together try again. */
    static void useWriteAheadLog(Database database) {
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
}
