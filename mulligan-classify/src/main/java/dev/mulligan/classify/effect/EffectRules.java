package dev.mulligan.classify.effect;

import dev.mulligan.core.EvidenceLine;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Matches commands and names against {@code commands.txt}. */
final class EffectRules {
    static final String TABLE = "commands.txt";

    private static final Map<String, List<Rule>> BY_KIND = EffectTable.read(TABLE).stream()
            .collect(Collectors.groupingBy(
                    EffectTable.Entry::kind,
                    Collectors.mapping(
                            entry -> new Rule(entry.id(), Pattern.compile(entry.regex())), Collectors.toList())));
    /** Enough for any command's verb and options, and a bound on what a regex is given. */
    private static final int LONGEST_WORD = 200;

    private static final int MOST_WORDS = 200;

    private record Rule(String id, Pattern pattern) {}

    private EffectRules() {}

    static Optional<EvidenceLine> firstIn(List<ShellScript.Command> commands) {
        for (ShellScript.Command command : commands) {
            Optional<String> rule = ruleFor(command.words());
            if (rule.isPresent()) {
                return Optional.of(new EvidenceLine(command.line(), command.text(), rule.get()));
            }
        }
        return Optional.empty();
    }

    static Optional<EvidenceLine> inName(String name) {
        String words = " "
                + name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", " ").strip() + " ";
        return match("harmless-name", words).isPresent()
                ? Optional.empty()
                : match("name", words).map(rule -> new EvidenceLine(0, name, rule));
    }

    static boolean isWrapper(List<String> words) {
        return match("wrapper", canonical(words.subList(0, Math.min(words.size(), MOST_WORDS))))
                .isPresent();
    }

    private static Optional<String> ruleFor(List<String> all) {
        List<String> words = all.subList(0, Math.min(all.size(), MOST_WORDS));
        String whole = canonical(words);
        if (match("harmless", whole).isPresent()) {
            return Optional.empty();
        }
        // A wrapper's own options are unknown, so its command may start at any later word.
        int starts = isWrapper(words) ? words.size() : 1;
        for (int start = 0; start < starts; start++) {
            String line = canonical(words.subList(start, words.size()));
            if (match("harmless", line).isPresent()) {
                break;
            }
            Optional<String> rule = match("effect", line);
            if (rule.isPresent()) {
                return rule;
            }
        }
        return Optional.empty();
    }

    /** The words, each followed by one space and holding none, with the program's bare name first. */
    private static String canonical(List<String> words) {
        StringBuilder line = new StringBuilder(ShellScript.program(words.get(0)).replace(' ', '_')).append(' ');
        for (String word : words.subList(1, words.size())) {
            word.chars().limit(LONGEST_WORD).forEach(c -> line.append(Character.isWhitespace(c) ? '_' : (char) c));
            line.append(' ');
        }
        return line.toString();
    }

    private static Optional<String> match(String kind, String line) {
        return BY_KIND.getOrDefault(kind, List.of()).stream()
                .filter(rule -> rule.pattern().matcher(line).lookingAt())
                .map(Rule::id)
                .findFirst();
    }
}
