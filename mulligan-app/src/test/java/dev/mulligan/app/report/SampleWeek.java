package dev.mulligan.app.report;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.mulligan.core.Cause;
import dev.mulligan.core.Evidence;
import dev.mulligan.ledger.jobs.JobFailure.Outcome;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A made-up team's week, with something of every kind in it. */
public final class SampleWeek {
    private static final Evidence REGISTRY = Past.log("""
            npm warn deprecated glob@7.2.3
            npm error code ECONNRESET
            npm error network request to https://registry.example.com/react failed, reason: read ECONNRESET
            """, 1);
    private static final Evidence TOKEN =
            Past.log("Error response from daemon: unauthorized: authentication required", 1);
    private static final Evidence LOOP =
            Past.observed(Cause.LOOP, "loop.same_call", "one call failed 4 times in a row: Bash: make migrate");
    private static final List<String> STEADY =
            List.of("acme/shop: npm ci", "acme/shop: npm ci", "acme/api: ./fetch-schemas.sh", "acme/api: mvn verify");

    private SampleWeek() {}

    public static void fill(Past past) throws InterruptedException {
        Random random = new Random(7);
        for (int minutesAgo = 7 * 24 * 60 - 30; minutesAgo > 30; ) {
            int hour = minutesAgo / 60;
            boolean outage = hour > 52 && hour < 66;
            String route = STEADY.get(random.nextInt(STEADY.size()));
            Evidence fault = route.endsWith("ci") ? REGISTRY : Past.UNAVAILABLE;
            int failures = 0;
            while (failures < 3 && !route.endsWith("verify") && random.nextDouble() < (outage ? 0.62 : 0.17)) {
                failures++;
            }
            past.ago(ofMinutes(minutesAgo))
                    .taking(ofSeconds(20 + random.nextInt(70)))
                    .run(route, Collections.nCopies(failures, fault).toArray(Evidence[]::new));
            minutesAgo -= 3 + random.nextInt(hour % 24 < 13 ? 14 : 50);
        }
        for (int hours : List.of(101, 77, 29, 5)) {
            past.ago(ofHours(hours)).taking(ofSeconds(4)).run("acme/api: docker pull acme/base", TOKEN);
            past.taking(ofMinutes(11)).run("acme/shop: agent claude", LOOP);
            past.taking(ofMinutes(6)).job("e2e", Cause.TIMEOUT, hours > 50 ? Outcome.RECOVERED : Outcome.RECURRED);
        }
        for (int minutesAgo : List.of(16, 11, 3)) {
            past.ago(ofMinutes(minutesAgo))
                    .taking(ofSeconds(31))
                    .run("payments-sandbox", Past.UNAVAILABLE, Past.UNAVAILABLE, Past.UNAVAILABLE);
        }
    }
}
