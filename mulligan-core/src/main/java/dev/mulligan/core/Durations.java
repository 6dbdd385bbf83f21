package dev.mulligan.core;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write and read them: {@code 500ms}, {@code 10s}, {@code 1h30m}. */
public final class Durations {
    private static final long SECOND = 1000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;

    private Durations() {}

    /** Up to a year. A number without a unit is refused, since tools disagree on what it means; 0 needs none. */
    public static Optional<Duration> parse(String text) {
        String rest = text.strip().toLowerCase(Locale.ROOT);
        if (rest.equals("0")) {
            return Optional.of(Duration.ZERO);
        }
        Matcher part = Syntax.PART.matcher(rest);
        double millis = 0;
        do {
            if (!part.lookingAt()) {
                return Optional.empty();
            }
            millis += Double.parseDouble(part.group(1)) * millisIn(part.group(2));
        } while (part.region(part.end(), rest.length()).regionStart() < rest.length());
        return millis > 366 * DAY ? Optional.empty() : Optional.of(Duration.ofMillis(Math.round(millis)));
    }

    /** Rounded to what a reader cares about: the two largest units. */
    public static String format(Duration duration) {
        long millis = duration.toMillis();
        if (millis < SECOND) {
            return millis + "ms";
        }
        long tenths = (millis + 50) / 100;
        if (tenths < 100) {
            return tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10) + "s";
        }
        long seconds = (millis + 500) / SECOND;
        if (seconds < 60) {
            return seconds + "s";
        }
        if (seconds < 3600) {
            return pair(seconds / 60, "m", seconds % 60, "s");
        }
        long minutes = (seconds + 30) / 60;
        return pair(minutes / 60, "h", minutes % 60, "m");
    }

    public static Duration min(Duration a, Duration b) {
        return a.compareTo(b) <= 0 ? a : b;
    }

    public static Duration max(Duration a, Duration b) {
        return a.compareTo(b) >= 0 ? a : b;
    }

    /** {@code first}, doubled {@code times} times, but no more than {@code limit}. */
    static Duration doubled(Duration first, int times, Duration limit) {
        return min(first.multipliedBy(1L << Math.min(times, 24)), limit);
    }

    private static String pair(long large, String largeUnit, long small, String smallUnit) {
        return large + largeUnit + (small == 0 ? "" : small + smallUnit);
    }

    private static long millisIn(String unit) {
        return switch (unit) {
            case "ms" -> 1;
            case "s", "sec" -> SECOND;
            case "m", "min" -> MINUTE;
            case "h" -> HOUR;
            default -> DAY;
        };
    }

    /** Compiled only by a run that was given a duration. */
    private static final class Syntax {
        static final Pattern PART = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|sec|s|min|m|h|d) ?");
    }
}
