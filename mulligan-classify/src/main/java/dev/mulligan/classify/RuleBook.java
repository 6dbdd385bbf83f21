package dev.mulligan.classify;

import dev.mulligan.classify.match.LinePattern;
import dev.mulligan.classify.match.Prefilter;
import dev.mulligan.core.Cause;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules in force, arranged to say what one line means. Thread-safe. */
final class RuleBook {
    /**
     * Which cause a line that names several shows. A failed assertion may quote any error; a spent quota comes with a
     * 429, a rate limit with a 403, and a 503 from a gateway with the refusal that it met.
     */
    private static final List<Cause> PRECEDENCE = List.of(
            Cause.DISK,
            Cause.OOM,
            Cause.TEST,
            Cause.COMPILE,
            Cause.LINT,
            Cause.QUOTA,
            Cause.CONTEXT_OVERFLOW,
            Cause.TLS,
            Cause.RATE_LIMIT,
            Cause.HTTP_5XX,
            Cause.MALFORMED_RESPONSE,
            Cause.CONNECTION_REFUSED,
            Cause.AUTH,
            Cause.NETWORK,
            Cause.NOT_FOUND);

    /** What a line means for the log's structure, and what it shows; one of them may be missing. */
    record Reading(
            String text, @Nullable Rule structure, @Nullable Rule finding) {}

    private final List<LinePattern> patterns = new ArrayList<>();
    private final List<Rule> owners = new ArrayList<>();
    private final Map<Role, List<Rule>> questions = new EnumMap<>(Role.class);
    private final Prefilter prefilter;

    RuleBook(List<Rule> rules) {
        for (Role role : Role.values()) {
            questions.put(role, new ArrayList<>());
        }
        for (Rule rule : rules) {
            if (rule.role().use() == Role.Use.QUESTION) {
                rulesFor(rule.role()).add(rule);
                continue;
            }
            for (LinePattern pattern : rule.patterns()) {
                patterns.add(pattern);
                owners.add(rule);
            }
        }
        prefilter = new Prefilter(patterns);
    }

    static List<Rule> merge(List<Rule> userRules, List<Rule> builtIn) {
        List<Rule> ordered = new ArrayList<>(builtIn);
        ordered.sort(new ByPrecedence());
        ordered.addAll(0, userRules);
        List<Rule> inForce = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Rule rule : ordered) {
            if (taken.add(rule.id()) && !rule.patterns().isEmpty()) {
                inForce.add(rule);
            }
        }
        return inForce;
    }

    Prefilter prefilter() {
        return prefilter;
    }

    @Nullable
    Reading read(String text, BitSet candidates) {
        Rule structure = null;
        Rule finding = null;
        for (int i = candidates.nextSetBit(0); i >= 0; i = candidates.nextSetBit(i + 1)) {
            Rule rule = owners.get(i);
            boolean structural = rule.role().use() == Role.Use.STRUCTURE;
            if ((structural ? structure : finding) == null
                    && patterns.get(i).indexIn(text) >= 0
                    && !rule.excepts(text)) {
                structure = structural ? rule : structure;
                finding = structural ? finding : rule;
            }
        }
        if (finding != null && is(Role.NOISE, text)) {
            finding = null;
        }
        return structure == null && finding == null ? null : new Reading(text, structure, finding);
    }

    boolean is(Role question, String text) {
        return answer(question, text) != null;
    }

    /** The first rule in that role that matches. */
    @Nullable
    Rule answer(Role question, String text) {
        for (Rule rule : rulesFor(question)) {
            if (rule.matches(text)) {
                return rule;
            }
        }
        return null;
    }

    private List<Rule> rulesFor(Role question) {
        return questions.getOrDefault(question, List.of());
    }

    private static final class ByPrecedence implements Comparator<Rule> {
        private final int[] ranks = new int[Cause.values().length];

        @SuppressWarnings("EnumOrdinal") // An EnumMap would box, and this runs at every start.
        ByPrecedence() {
            for (int i = 0; i < PRECEDENCE.size(); i++) {
                ranks[PRECEDENCE.get(i).ordinal()] = i - PRECEDENCE.size();
            }
        }

        @Override
        @SuppressWarnings("EnumOrdinal") // As above.
        public int compare(Rule a, Rule b) {
            int byRole = a.role().compareTo(b.role());
            return byRole != 0
                    ? byRole
                    : ranks[a.cause().ordinal()] - ranks[b.cause().ordinal()];
        }
    }
}
