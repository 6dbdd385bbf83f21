package dev.mulligan.ledger.tests;

import dev.mulligan.ledger.Database;
import java.util.HashMap;
import java.util.Map;

/** Counts the runs that tests took part in. */
final class Rosters {
    private Rosters() {}

    /** For each of these tests that ran at all, in how many of the runs that meet the condition. */
    static Map<Long, Integer> countRuns(Database database, Keys tests, String condition, Object... parameters) {
        Map<Long, Integer> runs = new HashMap<>();
        if (tests.stream().findAny().isPresent()) {
            // Counted row by row, so that only one roster is in memory at a time.
            var unused = database.query(
                    "SELECT tests, runs FROM test_rosters JOIN (SELECT roster, COUNT(*) AS runs FROM test_runs WHERE "
                            + condition + " GROUP BY roster) used ON used.roster = id",
                    row -> {
                        int count = row.getInt(2);
                        Keys.fromBytes(row.getBytes(1))
                                .sharedWith(tests)
                                .forEach(test -> runs.merge(test, count, Integer::sum));
                        return count;
                    },
                    parameters);
        }
        return runs;
    }
}
