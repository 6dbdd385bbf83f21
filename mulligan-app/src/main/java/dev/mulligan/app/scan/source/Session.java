package dev.mulligan.app.scan.source;

import dev.mulligan.app.scan.audit.Audit;
import dev.mulligan.app.scan.audit.Criteria;
import dev.mulligan.app.scan.audit.LogName;
import dev.mulligan.app.scan.audit.LogReport;
import dev.mulligan.app.scan.event.Events;
import dev.mulligan.app.scan.format.Reader;
import dev.mulligan.app.scan.format.Records;
import java.util.List;
import java.util.function.Function;

/** One session on its way from records to a report. */
final class Session {
    private final Audit audit;
    private final Records records;
    private long added;

    Session(LogName name, Criteria criteria, Function<Events, Reader> reader) {
        this.audit = new Audit(name, criteria);
        this.records = new Records(reader.apply(audit));
    }

    Records records() {
        return records;
    }

    /** Takes a record that is stored by itself. Its number stands in for a line's. */
    void add(byte[] record) {
        records.line(record, 0, record.length, ++added, false);
    }

    /** {@code cutShort} tells of damage that its records may not have shown. */
    List<LogReport> finish(boolean cutShort) {
        records.finish();
        return audit.report(Math.max(records.damaged(), cutShort ? 1 : 0), records.unknown()).stream()
                .toList();
    }
}
