package dev.mulligan.core;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the value of a {@code Retry-After} header. */
public final class RetryAfter {
    private static final Pattern SECONDS = Pattern.compile("\\d+(\\.\\d+)?");
    /** Longer waits all mean "not in this run"; the cap keeps the arithmetic on them from overflowing. */
    private static final Duration LONGEST = Duration.ofDays(366);

    private RetryAfter() {}

    /** The wait that seconds, an HTTP date or an ISO 8601 time ask for. A time in the past asks for none. */
    public static Optional<Duration> parse(String value, Instant now) {
        String text = value.strip();
        if (SECONDS.matcher(text).matches()) {
            return Optional.of(ofSeconds(Double.parseDouble(text)));
        }
        boolean iso = text.indexOf('-') == 4;
        try {
            Instant until = OffsetDateTime.parse(
                            text, iso ? DateTimeFormatter.ISO_OFFSET_DATE_TIME : DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant();
            return Optional.of(ofSeconds((until.toEpochMilli() - now.toEpochMilli()) / 1000.0));
        } catch (DateTimeParseException notADate) {
            return Optional.empty();
        }
    }

    /** A wait between zero and a year. */
    public static Duration ofSeconds(double seconds) {
        return Duration.ofMillis(Math.round(Math.min(Math.max(seconds * 1000, 0), (double) LONGEST.toMillis())));
    }
}
