package dev.mulligan.ledger;

import dev.mulligan.core.LedgerException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection to the ledger's database, with its transactions. Threads take turns. */
public final class Database implements AutoCloseable {
    private final Connection connection;
    private final String name;

    /** Reads the row that a result set stands on. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    Database(Connection connection, String name) {
        this.connection = connection;
        this.name = name;
    }

    /** Opens or creates a SQLite file, and brings its schema up to date. */
    public static Database sqlite(Path file) {
        Database database = new Database(Sqlite.connect(file), file.toString());
        try {
            Migrations.apply(database);
            return database;
        } catch (LedgerException unusable) {
            database.close();
            throw unusable;
        }
    }

    /** Runs {@code work} as the only writer, and commits all of it or none. */
    public synchronized <T> T transaction(Supplier<T> work) {
        // A deferred transaction that later wants to write fails at once, whatever the busy timeout.
        script("BEGIN IMMEDIATE");
        boolean committed = false;
        try {
            T result = work.get();
            script("COMMIT");
            committed = true;
            return result;
        } finally {
            if (!committed) {
                rollBack();
            }
        }
    }

    /** {@link #transaction} for work without a result. */
    public void atomically(Runnable work) {
        transaction(() -> {
            work.run();
            return true;
        });
    }

    public synchronized <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet rows = bind(statement, parameters).executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(reader.read(rows));
            }
            return found;
        } catch (SQLException e) {
            throw failure(name, e);
        }
    }

    /** Returns how many rows it changed. */
    public synchronized int update(String sql, @Nullable Object... parameters) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return bind(statement, parameters).executeUpdate();
        } catch (SQLException e) {
            throw failure(name, e);
        }
    }

    /** Runs one statement for many rows, preparing it once. */
    public synchronized <T> void updateEach(String sql, Iterable<T> rows, Function<T, @Nullable Object[]> parameters) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (T row : rows) {
                bind(statement, parameters.apply(row)).executeUpdate();
            }
        } catch (SQLException e) {
            throw failure(name, e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(name, e);
        }
    }

    String name() {
        return name;
    }

    /** Runs statements that take no parameters. */
    synchronized void script(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw failure(name, e);
        }
    }

    static LedgerException failure(String name, SQLException cause) {
        // The driver words it as "[CODE] generic text (what SQLite said)".
        String said = String.valueOf(cause.getMessage()).replaceFirst("(?s)^\\[SQLITE_\\w+].*?\\((.*)\\)$", "$1");
        return new LedgerException(name + ": " + said, cause);
    }

    private void rollBack() {
        try {
            script("ROLLBACK");
        } catch (LedgerException alreadyRolledBack) {
            // SQLite rolls back by itself on a full disk; the first failure is the one to report.
        }
    }

    private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] parameters)
            throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            Object value = parameters[i];
            statement.setObject(i + 1, value instanceof Instant time ? (Object) time.toEpochMilli() : value);
        }
        return statement;
    }
}
