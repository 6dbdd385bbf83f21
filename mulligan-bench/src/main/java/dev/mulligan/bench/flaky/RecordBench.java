package dev.mulligan.bench.flaky;

import dev.mulligan.bench.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** {@code flaky record} on reports of 100,000 tests, each into an empty ledger, beside parsing them in Python. */
public final class RecordBench {
    private static final String RECORD = "rm -rf state; mulligan flaky record --repo acme/shop --commit abc ";

    private RecordBench() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (Bench bench = new Bench()) {
            for (Suite suite : List.of(new Suite(100, 0.01), new Suite(100_000, 0.01), new Suite(100_000, 1))) {
                Path report = bench.folder().resolve("junit.xml");
                suite.write(report, 1);
                bench.compare(
                        String.format(
                                Locale.ROOT,
                                "%,d tests, %.0f%% failing, %.1f MB",
                                suite.tests(),
                                suite.failureRate() * 100,
                                Files.size(report) / 1e6),
                        5,
                        new Bench.Contender(
                                "Python's ElementTree, parsing only",
                                "python3 -c 'import xml.etree.ElementTree as x; x.parse(\"junit.xml\")'"),
                        new Bench.Contender("mulligan flaky record", RECORD + "junit.xml"));
                bench.peakMemory("mulligan flaky record", RECORD + "junit.xml");
            }
        }
    }
}
