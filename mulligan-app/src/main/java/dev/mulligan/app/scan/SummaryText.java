package dev.mulligan.app.scan;

import dev.mulligan.app.alert.Alert;
import dev.mulligan.app.host.Terminal;
import dev.mulligan.app.host.Terminal.Style;
import dev.mulligan.app.scan.audit.Finding;
import dev.mulligan.app.scan.audit.Summary;
import dev.mulligan.app.scan.audit.Tally;
import dev.mulligan.app.scan.event.Tokens;
import dev.mulligan.core.Cause;
import dev.mulligan.core.Durations;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The summary in words, for the terminal and for an alert. */
final class SummaryText {
    private static final int LOOPS_IN_ALERT = 5;

    private final Terminal terminal;
    private final PrintStream out;
    private final Summary summary;

    SummaryText(Terminal terminal, Summary summary) {
        this.terminal = terminal;
        this.out = terminal.out();
        this.summary = summary;
    }

    static Alert alert(Summary summary) {
        return new Alert(
                "loops_found",
                "A scan of " + count(summary.sessionCount(), "agent session") + " found " + loopsAndTheirCost(summary)
                        + ".",
                summary.loops().stream()
                        .limit(LOOPS_IN_ALERT)
                        .map(loop -> loop.log().at(loop.line()) + ": " + loop.headline() + ": " + loop.error())
                        .toList(),
                Map.of(
                        "sessions",
                        Long.toString(summary.sessionCount()),
                        "loops",
                        Integer.toString(summary.loops().size())));
    }

    void print(Optional<Instant> since, int top) {
        String formats = summary.sessions().entrySet().stream()
                .map(entry -> number(entry.getValue()) + " " + entry.getKey().code())
                .collect(Collectors.joining(", "));
        out.println("Scanned " + count(summary.sessionCount(), "session")
                + since.map(time -> " since " + time.truncatedTo(ChronoUnit.SECONDS))
                        .orElse("")
                + (formats.isEmpty() ? "." : ": " + formats + "."));
        if (summary.damagedRecords() + summary.unknownRecords() > 0) {
            out.println("Skipped " + count(summary.damagedRecords(), "damaged record") + " and "
                    + count(summary.unknownRecords(), "unknown record") + "; --json shows in which logs.");
        }
        loops(top);
        retries();
        blindSpots();
    }

    private void loops(int top) {
        if (summary.loops().isEmpty()) {
            heading(Style.GREEN, "No loops.");
            return;
        }
        heading(Style.RED, "Found " + loopsAndTheirCost(summary));
        for (Finding loop :
                summary.loops().subList(0, Math.min(top, summary.loops().size()))) {
            out.println();
            out.println("  " + terminal.styled(Style.BOLD, loop.log().at(loop.line())));
            String cost = cost(loop.took().orElse(Duration.ZERO), loop.tokens());
            out.println("    " + loop.headline() + (cost.isEmpty() ? "" : "; " + cost));
            quote("call:  ", loop.call());
            quote("error: ", loop.error());
        }
        if (summary.loops().size() > top) {
            out.println("\n  " + number(summary.loops().size() - top) + " more; --top N or --json lists them.");
        }
    }

    private void retries() {
        if (summary.byCause().isEmpty()) {
            return;
        }
        heading(Style.BOLD, row("Retries by cause", "failures", "retries", "prevented"));
        summary.byCause()
                .forEach((cause, tally) -> out.println(row(
                        "  " + (cause == Cause.LOOP ? "loop (tool calls)" : cause.code()),
                        number(tally.failures()),
                        number(tally.retries()),
                        number(tally.prevented()))));
        Tally total = summary.total();
        if (total.retries() > 0) {
            out.println("\nMulligan's policy would have prevented " + number(total.prevented()) + " of "
                    + number(total.retries()) + (total.retries() == 1 ? " failed retry." : " failed retries."));
        }
        if (summary.outlasted() > 0) {
            out.println("It would also have given up on " + count(summary.outlasted(), "outage")
                    + " that the agent's own retries got through.");
        }
    }

    private void blindSpots() {
        List<String> notes = summary.sessions().keySet().stream()
                .flatMap(format -> format.blindSpot().map(spot -> "  " + format.code() + " " + spot + ".").stream())
                .toList();
        if (!notes.isEmpty()) {
            heading(Style.BOLD, "What these logs cannot show");
            notes.forEach(out::println);
        }
    }

    private void heading(Style style, String text) {
        out.println();
        out.println(terminal.styled(style, text));
    }

    private void quote(String label, String text) {
        if (!text.isEmpty()) {
            out.println("    " + terminal.styled(Style.DIM, label + text));
        }
    }

    private static String loopsAndTheirCost(Summary summary) {
        String cost = cost(summary.timeInLoops(), summary.tokensInLoops());
        return count(summary.loops().size(), "loop") + (cost.isEmpty() ? "" : ", which took " + cost);
    }

    /** What the log does not show is left out, and not called zero. */
    private static String cost(Duration time, Tokens tokens) {
        StringJoiner parts = new StringJoiner(" and ");
        if (!time.isZero()) {
            parts.add(Durations.format(time));
        }
        if (tokens.total() > 0) {
            parts.add(count(tokens.total(), "token")
                    + (tokens.cached() > 0 ? " (" + number(tokens.cached()) + " from cache)" : ""));
        }
        return parts.toString();
    }

    private static String row(String cause, String failures, String retries, String prevented) {
        return String.format("%-22s %9s %9s %10s", cause, failures, retries, prevented);
    }

    private static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
