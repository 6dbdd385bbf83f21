package dev.mulligan.classify;

import dev.mulligan.classify.match.LinePattern;
import dev.mulligan.core.Cause;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Says what a line means when it matches one of {@code patterns} and none of {@code exceptions}. A rule without
 * patterns matches nothing, which is how a built-in one is turned off.
 *
 * @param cause {@link Cause#UNKNOWN} in a role that names none
 */
public record Rule(String id, Cause cause, Role role, List<LinePattern> patterns, List<LinePattern> exceptions) {
    public Rule {
        patterns = List.copyOf(patterns);
        exceptions = List.copyOf(exceptions);
    }

    /**
     * A user's rule for an error.
     *
     * @throws IllegalArgumentException if the pattern is not valid RE2, or too large
     */
    public Rule(String id, Cause cause, String pattern) {
        this(id, cause, Role.ERROR, List.of(LinePattern.untrusted(pattern)), List.of());
    }

    /** The rules in force, in order of precedence: the user's, then the built-in ones whose ids those do not take. */
    public static List<Rule> inForce(List<Rule> userRules) {
        List<Rule> all = new ArrayList<>(userRules);
        all.addAll(BuiltInRules.LOADED.rules());
        List<Rule> inForce = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Rule rule : all) {
            if (taken.add(rule.id()) && !rule.patterns().isEmpty()) {
                inForce.add(rule);
            }
        }
        return inForce;
    }

    /** All its patterns as one regex. */
    public String pattern() {
        StringJoiner union = new StringJoiner("|");
        for (LinePattern pattern : patterns) {
            union.add(patterns.size() == 1 ? pattern.regex() : "(?:" + pattern.regex() + ")");
        }
        return union.toString();
    }

    public boolean matches(String line) {
        return indexIn(line) >= 0 && !excepts(line);
    }

    /** Where in the line one of the patterns matches, or -1. */
    int indexIn(String line) {
        return indexIn(patterns, line);
    }

    boolean excepts(String line) {
        return indexIn(exceptions, line) >= 0;
    }

    private static int indexIn(List<LinePattern> patterns, String line) {
        int index = -1;
        for (int i = 0; i < patterns.size() && index < 0; i++) {
            index = patterns.get(i).indexIn(line);
        }
        return index;
    }
}
