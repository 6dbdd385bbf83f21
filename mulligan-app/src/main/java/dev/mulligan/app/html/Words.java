package dev.mulligan.app.html;

import dev.mulligan.core.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;

/** Numbers and times as the pages and their text versions write them. Times are UTC. */
public final class Words {
    private Words() {}

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long count, String noun) {
        return count(count, noun, noun + "s");
    }

    public static String count(long count, String one, String many) {
        return number(count) + " " + (count == 1 ? one : many);
    }

    /** Never rounded to all or to none. */
    public static String share(long part, long whole) {
        long percent = Math.round(100.0 * part / whole);
        if (percent == 0 && part > 0) {
            return "<1%";
        }
        return percent == 100 && part < whole ? ">99%" : percent + "%";
    }

    /** For example "Jan 2". */
    public static String day(Instant time) {
        LocalDateTime utc = LocalDateTime.ofInstant(time, ZoneOffset.UTC);
        String month = utc.getMonth().name();
        return month.charAt(0) + month.substring(1, 3).toLowerCase(Locale.ROOT) + " " + utc.getDayOfMonth();
    }

    /** For example "Jan 2, 18:00". */
    public static String minute(Instant time) {
        return day(time) + ", "
                + LocalDateTime.ofInstant(time, ZoneOffset.UTC)
                        .toLocalTime()
                        .withSecond(0)
                        .withNano(0);
    }

    /** For example "5h ago". */
    public static String ago(Instant time, Instant now) {
        Duration age = Duration.between(time, now);
        if (age.toMinutes() < 1) {
            return "just now";
        }
        return (age.toHours() < 1 ? age.toMinutes() + "m" : age.toDays() < 2 ? age.toHours() + "h" : age.toDays() + "d")
                + " ago";
    }

    /** For example "7 days" or "1h30m". */
    public static String span(Duration length) {
        return length.toDays() < 2 ? Durations.format(length) : Math.round(length.toHours() / 24.0) + " days";
    }
}
