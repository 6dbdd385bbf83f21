package dev.mulligan.app.report;

import java.util.List;

/** A command that fills an empty ledger, and what it adds. */
public record WayToStart(String command, String adds) {
    static final List<WayToStart> ALL = List.of(
            new WayToStart("mulligan run -- COMMAND", "records each attempt of a command or an agent"),
            new WayToStart("mulligan backtest --repo OWNER/NAME", "reads a repository's past CI reruns"),
            new WayToStart("mulligan flaky record junit.xml", "records test results"));
}
