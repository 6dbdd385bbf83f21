package dev.mulligan.classify.effect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The variables that a script has set so far, so that {@code $MVN deploy} is seen for what it runs. */
final class Assignments {
    private static final Set<String> DECLARATIONS = Set.of("export", "local", "readonly", "declare", "typeset");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(\\w+)=(.*)");
    private static final Pattern USE = Pattern.compile("(?s)\\$\\{?(\\w+)}?(\\s.*)?");
    private static final int MOST_VALUES = 8;
    private static final int LONGEST_VALUE = 4000;

    /** Which branch of an {@code if} is taken cannot be known, so a variable has each of its latest values. */
    private final Map<String, List<String>> values = new HashMap<>();

    static boolean isAssignment(String word) {
        return ASSIGNMENT.matcher(word).matches();
    }

    /** Takes note of a simple command, if it is one that sets variables. */
    void note(List<String> words) {
        if (words.isEmpty()
                || !(DECLARATIONS.contains(words.get(0)) || words.stream().allMatch(Assignments::isAssignment))) {
            return;
        }
        for (String word : words) {
            Matcher assignment = ASSIGNMENT.matcher(word);
            if (assignment.matches() && word.length() <= LONGEST_VALUE) {
                List<String> expansions = expansionsOf(assignment.group(2));
                List<String> known = values.computeIfAbsent(assignment.group(1), name -> new ArrayList<>());
                known.addAll(expansions.isEmpty() ? List.of(assignment.group(2)) : expansions);
                known.removeIf(value -> value.length() > LONGEST_VALUE);
                known.subList(0, Math.max(0, known.size() - MOST_VALUES)).clear();
            }
        }
    }

    /** What a text that starts with a variable may stand for. */
    List<String> expansionsOf(String text) {
        Matcher use = USE.matcher(text);
        if (!use.matches()) {
            return List.of();
        }
        String rest = use.group(2) == null ? "" : use.group(2);
        return values.getOrDefault(use.group(1), List.of()).stream()
                .map(value -> value + rest)
                .toList();
    }
}
