package dev.mulligan.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeTextTest {
    private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource({
        "500ms, PT0.5S",
        "10s, PT10S",
        "5M, PT5M",
        "1h30m, PT1H30M",
        "1.5 s, PT1.5S",
        "0, PT0S",
        "10,",
        "-1s,",
        "s,",
        "'',",
        "1m30,",
        "999d,"
    })
    void durations(String text, Duration expected) {
        assertThat(Durations.parse(text)).isEqualTo(Optional.ofNullable(expected));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "120 | PT2M",
                "0.5 | PT0.5S",
                "Fri, 01 Jan 2027 00:01:30 GMT | PT90S",
                "2027-01-01T01:00:10+01:00 | PT10S",
                "Thu, 31 Dec 2026 00:00:00 GMT | PT0S",
                "99999999999999999999 | P366D",
                "soon |",
                "-5 |"
            })
    void retryAfter(String text, Duration expected) {
        assertThat(RetryAfter.parse(text, NOW)).isEqualTo(Optional.ofNullable(expected));
    }

    @Property(seed = "5")
    void whatIsPrintedReadsBackWithinItsRounding(@ForAll @LongRange(max = 30_000_000_000L) long millis) {
        Duration read =
                Durations.parse(Durations.format(Duration.ofMillis(millis))).orElseThrow();
        assertThat(Math.abs(read.toMillis() - millis)).isLessThanOrEqualTo(millis / 20);
    }

    @Property(seed = "6")
    void noTextGivesANegativeWait(@ForAll("timeLike") String text) {
        assertThat(Stream.of(Durations.parse(text), RetryAfter.parse(text, NOW)).flatMap(Optional::stream))
                .noneMatch(Duration::isNegative);
    }

    @Provide
    Arbitrary<String> timeLike() {
        return Arbitraries.strings().withChars("0199.-: msdhTZ").ofMaxLength(12);
    }
}
