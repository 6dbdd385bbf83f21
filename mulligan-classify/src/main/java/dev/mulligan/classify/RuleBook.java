package dev.mulligan.classify;

import dev.mulligan.classify.match.LinePattern;
import dev.mulligan.classify.match.PatternIndex;
import dev.mulligan.classify.match.Prefilter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules in force, arranged to say what one line means. Thread-safe. */
final class RuleBook {
    /** What a line means for the log's structure, and what it shows; one of them may be missing. */
    record Reading(
            String text, @Nullable Rule structure, @Nullable Rule finding) {}

    private final List<Rule> owners = new ArrayList<>();
    private final Map<Role, List<Rule>> questions = new EnumMap<>(Role.class);
    private final Prefilter prefilter;

    RuleBook(List<Rule> userRules) {
        List<Rule> rules = Rule.inForce(userRules);
        for (Role role : Role.values()) {
            questions.put(role, new ArrayList<>());
        }
        for (Rule rule : rules) {
            if (rule.role().use() == Role.Use.QUESTION) {
                rulesFor(rule.role()).add(rule);
            } else {
                owners.addAll(Collections.nCopies(rule.patterns().size(), rule));
            }
        }
        prefilter = new Prefilter(userRules.isEmpty() ? BuiltInRules.LOADED.index() : extendedIndex(rules));
    }

    /** The patterns that are looked for in the whole log, numbered in the order of their rules. */
    static List<LinePattern> searched(List<Rule> rules) {
        List<LinePattern> patterns = new ArrayList<>();
        for (Rule rule : rules) {
            if (rule.role().use() != Role.Use.QUESTION) {
                patterns.addAll(rule.patterns());
            }
        }
        return patterns;
    }

    /** The built-in index, less the rules that the user's replace and with those before it. */
    private static PatternIndex extendedIndex(List<Rule> inForce) {
        List<LinePattern> wanted = searched(inForce);
        List<LinePattern> builtIn = searched(BuiltInRules.LOADED.rules());
        int[] renumbered = new int[builtIn.size()];
        int unplaced = wanted.size();
        for (int i = builtIn.size() - 1; i >= 0; i--) {
            boolean kept = unplaced > 0 && wanted.get(unplaced - 1).equals(builtIn.get(i));
            renumbered[i] = kept ? --unplaced : PatternIndex.DROPPED;
        }
        return new PatternIndex(BuiltInRules.LOADED.index(), renumbered, wanted.subList(0, unplaced));
    }

    Prefilter prefilter() {
        return prefilter;
    }

    @Nullable
    Reading read(String text, BitSet matched) {
        Rule structure = null;
        Rule finding = null;
        for (int i = matched.nextSetBit(0); i >= 0; i = matched.nextSetBit(i + 1)) {
            Rule rule = owners.get(i);
            boolean structural = rule.role().use() == Role.Use.STRUCTURE;
            if ((structural ? structure : finding) == null && !rule.excepts(text)) {
                structure = structural ? rule : structure;
                finding = structural ? finding : rule;
            }
        }
        // Suspects are many and seldom matter, so they are asked about only once their step has failed.
        if (finding != null && finding.role() != Role.SUSPECT && is(Role.NOISE, text)) {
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
}
