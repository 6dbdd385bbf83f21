package dev.mulligan.bench.report;

import dev.mulligan.app.host.Ledgers;
import dev.mulligan.bench.Bench;
import dev.mulligan.ledger.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** {@code report} on a small ledger and on a million attempts, all of them within the period that it reads. */
public final class ReportBench {
    private static final List<Traffic> LEDGERS = List.of(
            new Traffic("a small team", 1000, Duration.ofDays(6), 10, 0.1),
            new Traffic("a fleet", 1_000_000, Duration.ofDays(6), 200, 0.15),
            new Traffic("a storm in which every attempt fails", 1_000_000, Duration.ofHours(3), 5, 1));

    private ReportBench() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        for (Traffic traffic : LEDGERS) {
            try (Bench bench = new Bench()) {
                Path state = Files.createDirectories(bench.folder().resolve("state"));
                try (Database database = Database.sqlite(state.resolve(Ledgers.FILE))) {
                    traffic.write(database, Clock.systemUTC().instant());
                }
                bench.compare(
                        traffic.title() + "\n"
                                + bench.run("mulligan report | sed -n 2p").strip(),
                        5,
                        bench.bareJvm(),
                        new Bench.Contender("mulligan report", "mulligan report"),
                        new Bench.Contender("mulligan report --json", "mulligan report --json"),
                        new Bench.Contender("mulligan report --html", "mulligan report --html page.html"));
                bench.peakMemory("--html", "mulligan report --html page.html");
            }
        }
    }
}
