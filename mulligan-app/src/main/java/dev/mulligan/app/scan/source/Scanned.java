package dev.mulligan.app.scan.source;

import dev.mulligan.app.scan.audit.LogReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What came of one path. */
public sealed interface Scanned {
    /** A database gives a report for each session, and a log that is older than the scan's period gives none. */
    record Logs(List<LogReport> reports, Optional<String> warning) implements Scanned {
        Logs(List<LogReport> reports) {
            this(reports, Optional.empty());
        }
    }

    /** {@code why} is a clause. */
    record Unrecognised(Path path, String why) implements Scanned {}

    record Unreadable(Path path, String why) implements Scanned {}
}
