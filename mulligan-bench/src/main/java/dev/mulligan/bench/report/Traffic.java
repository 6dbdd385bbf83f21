package dev.mulligan.bench.report;

import dev.mulligan.core.Cause;
import dev.mulligan.ledger.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Made-up runs, spread evenly over a time. They are written as rows, since recording each would take minutes.
 *
 * @param failureRate the chance that an attempt fails
 */
record Traffic(String name, int attempts, Duration over, int routes, double failureRate) {
    private static final List<Cause> CAUSES = List.of(Cause.NETWORK, Cause.HTTP_5XX, Cause.RATE_LIMIT, Cause.TEST);
    private static final int WAYS_TO_FAIL = 3;
    private static final int BATCH = 50_000;

    private static final class Rows {
        final List<@Nullable Object[]> runs = new ArrayList<>();
        final List<@Nullable Object[]> attempts = new ArrayList<>();
        final List<@Nullable Object[]> evidence = new ArrayList<>();
    }

    String title() {
        return String.format(Locale.ROOT, "%,d attempts on %d routes: %s", attempts, routes, name);
    }

    void write(Database database, Instant end) {
        Random random = new Random(1);
        for (int written = 0; written < attempts; ) {
            Rows rows = new Rows();
            while (rows.attempts.size() < Math.min(BATCH, attempts - written)) {
                int left = attempts - written - rows.attempts.size();
                addRun(rows, end.minusMillis(over.toMillis() * left / attempts), random);
            }
            database.atomically(() -> {
                database.updateEach("INSERT INTO runs VALUES (?, 'run', ?, ?, ?, ?)", rows.runs, row -> row);
                database.updateEach(
                        "INSERT INTO attempts VALUES (?, ?, ?, 900, ?, ?, NULL, NULL, ?, ?)",
                        rows.attempts,
                        row -> row);
                database.updateEach(
                        "INSERT INTO evidence VALUES (?, ?, 0, 12, ?, 'made.up')", rows.evidence, row -> row);
            });
            written += rows.attempts.size();
        }
    }

    private void addRun(Rows rows, Instant start, Random random) {
        String id = "00000" + start.getEpochSecond() + "-" + Long.toHexString(random.nextLong());
        Cause cause = CAUSES.get(random.nextInt(CAUSES.size()));
        String fingerprint =
                Long.toHexString(0x9E3779B97F4A7C15L * (1 + cause.code().hashCode() + random.nextInt(WAYS_TO_FAIL)));
        String stoppedBy = null;
        int number = 0;
        for (boolean again = true; again; ) {
            number++;
            boolean failed = random.nextDouble() < failureRate;
            again = failed && cause.retriedByDefault() && number < 3;
            if (failed) {
                stoppedBy = again ? null : number == 1 ? "not_retryable" : "max_retries_exceeded";
                rows.attempts.add(new @Nullable Object[] {
                    id, number, start, cause.code(), fingerprint, again ? "retryable" : stoppedBy, again ? 100 : null
                });
                rows.evidence.add(new Object[] {id, number, "error: " + cause.meaning() + " (" + fingerprint + ")"});
            } else {
                rows.attempts.add(new @Nullable Object[] {id, number, start, null, null, null, null});
            }
        }
        String route = "acme/shop: npm run task-" + random.nextInt(routes);
        rows.runs.add(new @Nullable Object[] {id, route, start, number * 1000, stoppedBy});
    }
}
