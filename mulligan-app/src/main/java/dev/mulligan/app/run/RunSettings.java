package dev.mulligan.app.run;

import dev.mulligan.app.agent.Agent;
import dev.mulligan.app.alert.Webhook;
import dev.mulligan.app.classify.UserRules;
import dev.mulligan.app.config.Nearest;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.config.Settings;
import dev.mulligan.app.config.Values;
import dev.mulligan.app.contract.Contract;
import dev.mulligan.app.escalate.Escalation;
import dev.mulligan.app.flaky.AttemptReports;
import dev.mulligan.app.host.Problem;
import dev.mulligan.app.scan.loop.LoopLimits;
import dev.mulligan.core.Backoff;
import dev.mulligan.core.Cause;
import dev.mulligan.core.Durations;
import dev.mulligan.core.Policy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The options of {@code run}. */
public final class RunSettings {
    public static final Setting<Integer> ATTEMPTS = Setting.of(
            "attempts",
            "N",
            "Attempts in all, 1 to 9 (default 3).",
            text -> Values.whole(text, 1, Policy.MOST_ATTEMPTS));
    public static final Setting<Duration> DELAY =
            Setting.duration("delay", "The first wait; it doubles each time (default 10s).");
    public static final Setting<Duration> MAX_DELAY = Setting.duration("max-delay", "The longest wait (default 5m).");
    public static final Setting<Set<Cause>> RETRY_ON = Setting.of(
                    "retry-on",
                    "CAUSES",
                    "Retry these causes, such as default,timeout. 'any' is all but cancelled.",
                    RunSettings::causes)
            .commaSeparated();
    public static final Setting<Integer> RETRY_ON_EXIT = Setting.of(
                    "retry-on-exit", "CODES", "Also retry these exit codes.", text -> Values.whole(text, 1, 255))
            .commaSeparated();
    public static final Setting<Duration> TIMEOUT = limit("timeout", "End an attempt that takes longer.");
    public static final Setting<Duration> IDLE_TIMEOUT =
            limit("idle-timeout", "End an attempt that prints nothing for this long.");
    public static final Setting<Duration> DEADLINE =
            limit("deadline", "End the whole run, waits included, after this long.");
    static final Setting<Duration> KILL_AFTER =
            Setting.duration("kill-after", "The time between TERM and KILL (default 5s).");
    static final Setting<String> SHELL = Setting.text(
                    "shell", "SCRIPT", "Run SCRIPT in bash; a failing line or pipe stage fails it.")
            .optionOnly();
    static final Setting<String> BEFORE_RETRY =
            Setting.text("before-retry", "CMD", "Run CMD in bash before each retry. If it fails, so does the run.");
    public static final Setting<Boolean> SIDE_EFFECTS =
            Setting.flag("side-effects", "The command must not take effect twice.");
    public static final Setting<Boolean> IDEMPOTENT =
            Setting.flag("idempotent", "Retry the command even if it has side effects.");
    static final Setting<Path> EXPECT = Setting.path(
                    "expect", "FILE", "The command must write FILE; a .json must parse. Repeatable.")
            .repeatable();
    static final Setting<Contract.SchemaOf> SCHEMA = Setting.of(
                    "schema",
                    "FILE=SCHEMA",
                    "Expect FILE, valid by this JSON Schema. Repeatable.",
                    Contract.SchemaOf::parse)
            .repeatable();
    static final Setting<Path> DRAFT = Setting.path("draft", "FILE", "Start each attempt with FILE empty. Repeatable.")
            .repeatable();
    static final Setting<Path> RESULT =
            Setting.path("result", "FILE", "JSON that the command may write: error_code, message, retry_after.");
    static final Setting<Agent> AGENT = Setting.of(
                    "agent",
                    "NAME",
                    "Watch the events of claude, codex, gemini or opencode for loops and errors.",
                    Agent::parse)
            .optionOnly();
    static final Setting<Boolean> PROXY = Setting.flag(
                    "proxy", "With --agent: put Mulligan's proxy between the agent and its API.")
            .optionOnly();
    static final Setting<Path> DIAGNOSTICS =
            Setting.path("diagnostics", "DIR", "Keep each attempt's output in DIR (default: in the state folder).");
    static final Setting<Path> REPORT = Setting.path("report", "FILE", "Write how the run ended to FILE, as JSON.");
    static final Setting<String> ROUTE =
            Setting.text("route", "NAME", "Share a circuit breaker (default: one per project and command).");
    public static final Setting<Duration> COOL_DOWN =
            limit("cool-down", "How long an open circuit first stays open (default 5m).");
    static final Setting<Boolean> LIVE = Setting.flag("live", "Pass stdout on at once, that of failed attempts too.");
    static final Setting<Boolean> QUIET =
            Setting.flag("quiet", "Print only warnings, errors and where files were moved.");

    static final Setting<Boolean> ACTIONS = Setting.flag(
                    "actions", "In GitHub Actions: write groups, annotations, outputs and a summary.")
            .optionOnly();

    private RunSettings() {}

    static List<Setting<?>> all() {
        List<Setting<?>> all = new ArrayList<>();
        all.addAll(List.of(ATTEMPTS, DELAY, MAX_DELAY, RETRY_ON, RETRY_ON_EXIT));
        all.addAll(List.of(TIMEOUT, IDLE_TIMEOUT, DEADLINE, KILL_AFTER));
        all.addAll(List.of(SHELL, BEFORE_RETRY, SIDE_EFFECTS, IDEMPOTENT));
        all.addAll(List.of(EXPECT, SCHEMA, DRAFT, RESULT));
        all.addAll(AttemptReports.SETTINGS);
        all.addAll(List.of(AGENT, PROXY, LoopLimits.REPEATS, LoopLimits.API_ERRORS));
        all.addAll(List.of(DIAGNOSTICS, REPORT, ROUTE, COOL_DOWN, Webhook.SETTING));
        all.addAll(Escalation.SETTINGS);
        all.addAll(List.of(LIVE, QUIET, ACTIONS, UserRules.SETTING));
        return all;
    }

    /** The policy that these settings describe, for a run that starts {@code now}. */
    public static Policy policy(Settings settings, Instant now, long seed) {
        Optional<Duration> delay = settings.get(DELAY);
        // Someone who asks for a long first wait is not held to a shorter default limit.
        Duration longest =
                settings.get(MAX_DELAY).orElse(Durations.max(Backoff.DEFAULT_MAX, delay.orElse(Duration.ZERO)));
        Set<Cause> causes = new HashSet<>();
        settings.all(RETRY_ON).forEach(causes::addAll);
        return Policy.of(new Backoff(delay.orElse(Backoff.DEFAULT_DELAY), longest, seed))
                .withAttempts(settings.get(ATTEMPTS).orElse(Policy.DEFAULT_ATTEMPTS))
                .withRetryOn(causes.isEmpty() ? Policy.DEFAULT_CAUSES : causes)
                .withRetryOnExit(new HashSet<>(settings.all(RETRY_ON_EXIT)))
                .withRateLimitWait(
                        delay.map(given -> Durations.min(given, longest)).orElse(Policy.DEFAULT_RATE_LIMIT_WAIT))
                .withIdempotent(settings.isOn(IDEMPOTENT))
                .withDeadline(settings.get(DEADLINE).map(now::plus));
    }

    private static Setting<Duration> limit(String name, String help) {
        return Setting.of(name, "TIME", help, Values::positiveDuration);
    }

    private static Set<Cause> causes(String word) {
        String code = word.toLowerCase(Locale.ROOT).replace('-', '_');
        if (code.equals("default")) {
            return Policy.DEFAULT_CAUSES;
        }
        if (code.equals("any")) {
            return EnumSet.complementOf(EnumSet.of(Cause.CANCELLED));
        }
        Cause cause = Cause.of(code)
                .orElseThrow(() -> Nearest.unknown(
                        "cause",
                        word,
                        Stream.concat(Stream.of("default", "any"), Values.causeCodes().stream())
                                .toList()));
        if (cause == Cause.CANCELLED) {
            throw new Problem("a cancelled command is never retried");
        }
        return Set.of(cause);
    }
}
