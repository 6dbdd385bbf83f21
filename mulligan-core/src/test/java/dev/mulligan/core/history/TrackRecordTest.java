package dev.mulligan.core.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TrackRecordTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
    private static final FailureKind RESET = new FailureKind("ci", "build", "reset");

    private final TrackRecord record = new TrackRecord();

    @Test
    void withNoRecordTheChanceFallsWithEachFailure() {
        assertThat(record.outlook(RESET, 1, NOW).chance()).isEqualTo(0.5);
        assertThat(record.outlook(RESET, 3, NOW).chance()).isEqualTo(0.25);
    }

    @Test
    void aRerunCountsOnceHoweverManyScopesHoldIt() {
        record.add(RESET, 1, NOW, true);

        assertThat(record.outlook(RESET, 1, NOW).chance()).isCloseTo((1 + 4 * 0.5) / 5, within(1e-9));
    }

    @Test
    void aVetoTakesThreeRunsLapsesAndYieldsToOneRecovery() {
        record.add(RESET, 1, NOW, false);
        record.add(RESET, 1, NOW, false);
        record.add(RESET, 2, NOW, false);
        assertThat(record.outlook(RESET, 1, NOW).neverRecovers()).isFalse();

        record.add(RESET, 3, NOW, false);
        assertThat(record.outlook(RESET, 1, NOW).neverRecovers()).isTrue();
        assertThat(record.outlook(RESET, 1, NOW.plus(Duration.ofDays(31))).neverRecovers())
                .isFalse();

        record.add(RESET, 4, NOW, true);
        assertThat(record.outlook(RESET, 1, NOW).neverRecovers()).isFalse();
    }

    @Test
    void failuresOfUnknownKindVetoNothing() {
        FailureKind unread = new FailureKind("ci", "build", "");
        for (int run = 0; run < 5; run++) {
            record.add(unread, run, NOW, false);
        }
        assertThat(record.outlook(unread, 1, NOW).neverRecovers()).isFalse();
    }

    @Test
    void beatsTheBaseRateWhereJobsDiffer() {
        Random random = new Random(5);
        BrierScore score = new BrierScore();
        for (int run = 0; run < 2000; run++) {
            int job = random.nextInt(11);
            FailureKind kind = new FailureKind("ci", "job " + job, "reset");
            boolean recovered = random.nextDouble() < job / 10.0;
            score.add(record.outlook(kind, 1, NOW).chance(), recovered);
            record.add(kind, run, NOW, recovered);
            score.reveal(recovered);
        }
        // Knowing each job's true rate would score 0.15.
        assertThat(score.ofForecasts()).isBetween(0.14, 0.17);
        assertThat(score.ofBaseRate()).isBetween(0.24, 0.26);
    }
}
