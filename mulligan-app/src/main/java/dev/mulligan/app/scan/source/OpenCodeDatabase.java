package dev.mulligan.app.scan.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mulligan.app.scan.audit.Criteria;
import dev.mulligan.app.scan.audit.LogName;
import dev.mulligan.app.scan.audit.LogReport;
import dev.mulligan.app.scan.format.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sqlite.SQLiteConfig;

/** OpenCode's SQLite file. It is opened read-only, so OpenCode may be running. */
final class OpenCodeDatabase {
    static final byte[] MAGIC = "SQLite format 3\0".getBytes(UTF_8);

    private static final int BUSY_TIMEOUT_MILLIS = 5000;
    private static final String TABLES =
            "SELECT 1 WHERE 3 = (SELECT count(*) FROM sqlite_master WHERE name IN ('session', 'message', 'part'))";
    private static final String NEWER_TABLE = "SELECT 1 FROM sqlite_master WHERE name = 'session_message'";
    private static final String ONLY_IN_NEWER_TABLE =
            "SELECT 1 FROM session_message n WHERE NOT EXISTS (SELECT 1 FROM message m WHERE m.session_id = n.session_id)";
    private static final String SESSIONS = "SELECT id FROM session ORDER BY time_created, id";

    /** Each message as an export would have it. */
    private static final String MESSAGES = """
            SELECT '{"info":' || m.data || ',"parts":['
                || coalesce((SELECT group_concat(p.data, ',' ORDER BY p.id) FROM part p WHERE p.message_id = m.id), '') || ']}'
            FROM message m WHERE m.session_id = ? ORDER BY m.time_created, m.id""";

    private OpenCodeDatabase() {}

    static Path writeAheadLog(Path file) {
        return Path.of(file + "-wal");
    }

    /** {@code file} is {@code name}, or an unpacked copy of it. */
    static Scanned scan(Path name, Path file, Criteria criteria) throws IOException {
        try (Connection database = connect(file);
                Statement statement = database.createStatement()) {
            if (!hasRow(statement, TABLES)) {
                return new Scanned.Unrecognised(name, "a SQLite database, but not OpenCode's");
            }
            List<LogReport> reports = new ArrayList<>();
            try (ResultSet sessions = statement.executeQuery(SESSIONS);
                    PreparedStatement messages = database.prepareStatement(MESSAGES)) {
                while (sessions.next()) {
                    reports.addAll(session(
                            messages, new LogName(name.toString(), sessions.getString(1), Format.OPENCODE), criteria));
                }
            }
            boolean partly = hasRow(statement, NEWER_TABLE) && hasRow(statement, ONLY_IN_NEWER_TABLE);
            return new Scanned.Logs(
                    reports,
                    partly
                            ? Optional.of(name + " has sessions in the table session_message alone, which is not read")
                            : Optional.empty());
        } catch (SQLException e) {
            return new Scanned.Unreadable(name, String.valueOf(e.getMessage()));
        }
    }

    private static List<LogReport> session(PreparedStatement messages, LogName name, Criteria criteria)
            throws SQLException {
        Session session = new Session(name, criteria, Format.OPENCODE::reader);
        messages.setString(1, name.session());
        try (ResultSet rows = messages.executeQuery()) {
            for (long number = 1; rows.next(); number++) {
                byte[] message = rows.getBytes(1);
                session.records().line(message, 0, message.length, number, false);
            }
        }
        return session.finish(false);
    }

    private static boolean hasRow(Statement statement, String query) throws SQLException {
        try (ResultSet rows = statement.executeQuery(query)) {
            return rows.next();
        }
    }

    private static Connection connect(Path file) throws SQLException, IOException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        // With no write-ahead log nobody has it open, and SQLite need not create files beside it, where it may be
        // unable to.
        Path real = file.toRealPath();
        String options = Files.exists(writeAheadLog(real)) ? "" : "?immutable=1";
        return config.createConnection("jdbc:sqlite:" + real.toUri() + options);
    }
}
