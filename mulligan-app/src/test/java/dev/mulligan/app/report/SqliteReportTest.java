package dev.mulligan.app.report;

import java.util.Map;

class SqliteReportTest extends ReportContract {
    @Override
    Map<String, String> newLedger() {
        return Map.of();
    }
}
