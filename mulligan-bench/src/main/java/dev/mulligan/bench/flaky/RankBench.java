package dev.mulligan.bench.flaky;

import dev.mulligan.bench.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** {@code flaky} on a million results, from few large runs and from many small ones, with one in a hundred failing. */
public final class RankBench {
    private static final int RESULTS = 1_000_000;
    private static final int COMMITS = 5;

    private RankBench() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        for (int tests : List.of(100_000, 1000, 100)) {
            try (Bench bench = new Bench()) {
                int runs = RESULTS / tests;
                for (int run = 0; run < runs; run++) {
                    Path folder = Files.createDirectories(bench.folder().resolve("commit-" + run % COMMITS));
                    new Suite(tests, 0.01).write(folder.resolve(run + ".xml"), run);
                }
                bench.run("for c in commit-*; do mulligan flaky record --repo acme/shop --commit $c $c || exit; done");
                String flaky = bench.run("mulligan flaky --repo acme/shop --json | wc -l")
                        .strip();
                bench.compare(
                        String.format(
                                Locale.ROOT,
                                "%,d runs of %,d tests, %s of them flaky, in a ledger of %.1f MB",
                                runs,
                                tests,
                                flaky,
                                Files.size(bench.folder().resolve("state/ledger.db")) / 1e6),
                        5,
                        bench.bareJvm(),
                        new Bench.Contender("mulligan flaky", "mulligan flaky --repo acme/shop"),
                        new Bench.Contender("mulligan flaky --json", "mulligan flaky --repo acme/shop --json"));
            }
        }
    }
}
