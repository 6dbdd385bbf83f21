package dev.mulligan.app.scan;

import dev.mulligan.app.alert.Webhook;
import dev.mulligan.app.classify.UserRules;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.config.Values;
import dev.mulligan.app.host.Problem;
import dev.mulligan.app.scan.event.Times;
import dev.mulligan.app.scan.loop.LoopLimits;
import dev.mulligan.core.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The settings of {@code mulligan scan}. */
final class ScanSettings {
    static final Setting<Function<Instant, Instant>> SINCE = Setting.of(
                    "since",
                    "WHEN",
                    "Count only what happened since WHEN: 24h, 7d, 2027-01-31 or 2027-01-31T18:00Z.",
                    ScanSettings::start)
            .in("scan");
    static final Setting<Boolean> FAIL_ON_LOOP =
            Setting.flag("fail-on-loop", "Exit 1 if a loop is found.").in("scan");
    static final Setting<Integer> TOP = Setting.of(
                    "top", "N", "List the N worst loops (default: 10).", text -> Values.whole(text, 1, 1_000_000))
            .in("scan");

    static final List<Setting<?>> ALL = List.of(
            SINCE,
            FAIL_ON_LOOP,
            Webhook.SETTING,
            Invocation.JSON,
            TOP,
            LoopLimits.REPEATS,
            LoopLimits.API_ERRORS,
            UserRules.SETTING);

    private ScanSettings() {}

    /** The start of the period, given the time now. */
    private static Function<Instant, Instant> start(String written) {
        String text = written.strip();
        Optional<Duration> ago = Durations.parse(text);
        if (ago.isPresent()) {
            return now -> now.minus(ago.get());
        }
        Instant time = Times.parse(text.length() == "2027-01-31".length() ? text + "T00:00" : text.replace(' ', 'T'))
                .orElseThrow(
                        () -> new Problem("'" + written + "' is neither a duration of up to a year, such as 24h or 7d,"
                                + " nor a date, such as 2027-01-31 or 2027-01-31T18:00Z"));
        return now -> time;
    }
}
