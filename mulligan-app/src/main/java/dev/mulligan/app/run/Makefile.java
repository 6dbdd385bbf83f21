package dev.mulligan.app.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The rules of a makefile, as far as its text shows them. A recipe line with {@code @} appears in no output. */
record Makefile(Map<String, Target> targets) {
    private static final Pattern RULE = Pattern.compile("([^\\s#=:][^#=:]*)::?(?!=)([^;#]*)(?:;(.*))?.*");

    record Target(List<String> prerequisites, List<String> recipe) {}

    static Makefile parse(String text) {
        Map<String, Target> targets = new LinkedHashMap<>();
        List<Target> current = new ArrayList<>();
        for (String line : text.replaceAll("\\\\\r?\n", " ").lines().toList()) {
            Matcher rule = RULE.matcher(line);
            if (rule.matches()) {
                current.clear();
                words(rule.group(1))
                        .forEach(name -> current.add(targets.computeIfAbsent(
                                name, unused -> new Target(new ArrayList<>(), new ArrayList<>()))));
                current.forEach(target -> target.prerequisites().addAll(words(rule.group(2))));
            }
            String recipe = line.startsWith("\t") ? line : rule.matches() ? rule.group(3) : null;
            if (recipe != null) {
                current.forEach(target -> target.recipe()
                        .add(recipe.replaceFirst("^[\\s@+-]+", "").replace("$(MAKE)", "make")));
            }
        }
        return new Makefile(targets);
    }

    /** The script that a {@code make} with these words could run. */
    String recipesFor(List<String> words) {
        Deque<String> wanted =
                words.stream().filter(targets::containsKey).collect(Collectors.toCollection(ArrayDeque::new));
        if (wanted.isEmpty()) {
            targets.keySet().stream()
                    .filter(name -> !name.startsWith("."))
                    .findFirst()
                    .ifPresent(wanted::add);
        }
        Set<String> seen = new HashSet<>();
        List<String> lines = new ArrayList<>();
        while (!wanted.isEmpty()) {
            String name = wanted.pop();
            Target target = targets.get(name);
            if (target != null && seen.add(name)) {
                lines.addAll(target.recipe());
                wanted.addAll(target.prerequisites());
            }
        }
        return String.join("\n", lines);
    }

    private static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("\\s+"));
    }
}
