package dev.mulligan.ledger.tests;

import dev.mulligan.ledger.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Works out what each flaky test of a project has cost. */
final class Ranking {
    private final Database database;
    private final String project;
    private final Instant since;

    /** One test's proved flakes in one run. It {@code stood} if the run ended with the test failed. */
    private record Flake(long run, long test, long millis, boolean stood, long runMillis, int failedTests) {}

    private static final class Tally {
        int flakes;
        long millis;
        long lastRun;
    }

    Ranking(Database database, String project, Instant since) {
        this.database = database;
        this.project = project;
        this.since = since;
    }

    List<FlakyTest> tests() {
        Map<Long, Tally> tallies = new HashMap<>();
        for (List<Flake> run : flakesByRun()) {
            long share = shareOfRerun(run);
            for (Flake flake : run) {
                Tally tally = tallies.computeIfAbsent(flake.test(), test -> new Tally());
                tally.flakes++;
                tally.millis += flake.millis() + (flake.stood() ? share : 0);
                tally.lastRun = Math.max(tally.lastRun, flake.run());
            }
        }
        Keys flaky = Keys.of(tallies.keySet().stream().mapToLong(Long::longValue));
        Map<Long, Integer> runs =
                Rosters.countRuns(database, flaky, "project = ? AND recorded_at >= ?", project, since);
        List<FlakyTest> ranked = new ArrayList<>();
        for (long run : new TreeSet<>(
                tallies.values().stream().map(tally -> tally.lastRun).toList())) {
            describe(run, tallies, runs, ranked);
        }
        ranked.sort(Comparator.comparing(FlakyTest::cost)
                .thenComparingInt(FlakyTest::flakes)
                .reversed()
                .thenComparing(test -> test.test().name()));
        return ranked;
    }

    /** A run that failed for flakes alone had to be done again, and they share the blame for its other tests' time. */
    private static long shareOfRerun(List<Flake> run) {
        int stood = 0;
        long rest = run.get(0).runMillis();
        for (Flake flake : run) {
            stood += flake.stood() ? 1 : 0;
            rest -= flake.millis();
        }
        return stood > 0 && stood == run.get(0).failedTests() ? Math.max(0, rest) / stood : 0;
    }

    private Collection<List<Flake>> flakesByRun() {
        return database
                .query(
                        """
                        SELECT r.id, f.test, SUM(f.duration_ms), MAX(CASE WHEN f.recovered THEN 0 ELSE 1 END),
                          r.duration_ms, r.failed_tests
                        FROM test_runs r JOIN test_failures f ON f.run = r.id
                        WHERE r.project = ? AND r.recorded_at >= ? AND (f.passed_before OR f.passed_after)
                        GROUP BY r.id, f.test
                        """,
                        row -> new Flake(
                                row.getLong(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getInt(4) > 0,
                                row.getLong(5),
                                row.getInt(6)),
                        project,
                        since)
                .stream()
                .collect(Collectors.groupingBy(Flake::run))
                .values();
    }

    /** Moves the tests that last flaked in this run from the tallies to the ranking. Only their text is ever read. */
    private void describe(long run, Map<Long, Tally> tallies, Map<Long, Integer> runs, List<FlakyTest> ranked) {
        var unused = database.query(
                """
                SELECT f.test, f.class_name, f.name, f.file, f.message, r.recorded_at, r.commit_id
                FROM test_runs r JOIN test_failures f ON f.run = r.id
                WHERE r.id = ? AND (f.passed_before OR f.passed_after)
                """,
                row -> {
                    long test = row.getLong(1);
                    Tally tally = tallies.get(test);
                    if (tally != null && tally.lastRun == run) {
                        tallies.remove(test);
                        ranked.add(new FlakyTest(
                                new TestName(test, row.getString(2), row.getString(3), row.getString(4)),
                                tally.flakes,
                                runs.getOrDefault(test, tally.flakes),
                                Duration.ofMillis(tally.millis),
                                database.time(row, "recorded_at"),
                                row.getString(7),
                                row.getString(5)));
                    }
                    return test;
                },
                run);
    }
}
