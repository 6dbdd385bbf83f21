package dev.mulligan.classify;

import dev.mulligan.classify.match.PatternSet;
import dev.mulligan.core.Cause;
import dev.mulligan.core.Diagnosis;
import dev.mulligan.core.EvidenceLine;
import dev.mulligan.core.RetryAfter;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the cause of a failure in a log or an error message. Thread-safe. */
public final class Classifier {
    private static final String WAIT = "(?i)(?:retry-after: *|retry in |try again in )(\\w{3}, .{20} GMT|[\\d.]*\\d)";
    private static final String STATUS = "(?i)(?:http\\S{0,4}|error:?|status:?|code:?) E?";
    private static final List<Rule> BUILT_IN = List.of(
            new Rule("llm.quota", Cause.QUOTA, "insufficient_quota|spend_limit|usage_limit|billing_error|PerDay"),
            new Rule("llm.context", Cause.CONTEXT_OVERFLOW, "prompt is too long|context_length_exceeded"),
            new Rule("test.failed", Cause.TEST, "AssertionError|^FAILED |--- FAIL: "),
            new Rule("http.429", Cause.RATE_LIMIT, STATUS + "429\\b|too many requests|rate_limit_e"),
            new Rule("http.5xx", Cause.HTTP_5XX, STATUS + "5(?:0[0234]|29)\\b|overloaded_error|service unavailable"),
            new Rule("http.auth", Cause.AUTH, STATUS + "40[13]\\b|authentication failed"),
            new Rule("http.404", Cause.NOT_FOUND, STATUS + "404\\b"),
            new Rule("socket.refused", Cause.CONNECTION_REFUSED, "(?i)connection refused|ECONNREFUSED"),
            new Rule("socket.reset", Cause.NETWORK, "(?i)connection reset|ECONNRESET|ETIMEDOUT|read timed out"));

    private final List<Rule> rules;
    private final PatternSet patterns;
    private final UnaryOperator<String> redaction;
    private final Clock clock;

    private Classifier(List<Rule> userRules, UnaryOperator<String> redaction, Clock clock) {
        this.rules = new ArrayList<>(userRules);
        this.rules.addAll(BUILT_IN);
        List<String> regexes = new ArrayList<>(rules.stream().map(Rule::pattern).toList());
        regexes.add(WAIT);
        this.patterns = PatternSet.of(regexes);
        this.redaction = redaction;
        this.clock = clock;
    }

    /** The built-in rules after the user's own. Evidence passes through {@code redaction}. */
    public static Classifier of(List<Rule> userRules, UnaryOperator<String> redaction, Clock clock) {
        return new Classifier(userRules, redaction, clock);
    }

    /** Reads the stream to its end, in bounded memory, and leaves it open. */
    public Diagnosis classify(InputStream log) throws IOException {
        Reading reading = new Reading();
        patterns.scan(log, reading);
        return reading.diagnosis.withRetryAfter(reading.wait);
    }

    public Diagnosis classify(String text) {
        Reading reading = new Reading();
        patterns.scan(text, reading);
        return reading.diagnosis.withRetryAfter(reading.wait);
    }

    private final class Reading implements PatternSet.Listener {
        private Diagnosis diagnosis = new Diagnosis(Cause.UNKNOWN, List.of(), "unknown", Optional.empty());
        private Optional<Duration> wait = Optional.empty();
        private long lastLine;

        @Override
        public void matched(long line, String text, int regex) {
            if (regex == rules.size()) {
                Matcher asked = Pattern.compile(WAIT).matcher(text);
                wait = asked.find() ? RetryAfter.parse(asked.group(1), clock.instant()) : wait;
            } else if (line > lastLine) {
                lastLine = line;
                Rule rule = rules.get(regex);
                String safe = redaction.apply(text).replaceAll("\\p{Cc}", " ").strip();
                String shown = safe.substring(0, Math.min(safe.length(), 300));
                String fingerprint =
                        Integer.toHexString(shown.replaceAll("\\d+", "0").hashCode());
                diagnosis = new Diagnosis(
                        rule.cause(), List.of(new EvidenceLine(line, shown, rule.id())), fingerprint, wait);
            }
        }
    }
}
