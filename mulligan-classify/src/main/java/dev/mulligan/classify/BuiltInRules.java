package dev.mulligan.classify;

import dev.mulligan.classify.match.LinePattern;
import dev.mulligan.classify.match.Packed;
import dev.mulligan.classify.match.PatternIndex;
import dev.mulligan.core.Cause;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The built-in rules in order of precedence, and their index, as {@link RuleCompiler} made them during the build. */
record BuiltInRules(List<Rule> rules, PatternIndex index) {
    static final String RESOURCE = "dev/mulligan/classify/rules/compiled.bin";
    static final BuiltInRules LOADED = load();

    private static BuiltInRules load() {
        // Unlike a class, a module does not search the whole JDK for a resource first.
        try (InputStream in = BuiltInRules.class.getModule().getResourceAsStream(RESOURCE)) {
            Packed packed = new Packed(Objects.requireNonNull(in, "build with Maven, which compiles the rules")
                    .readAllBytes());
            return new BuiltInRules(readRules(packed), new PatternIndex(packed));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Rule> readRules(Packed packed) {
        String[] words = packed.strings();
        int[] counts = packed.ints();
        List<Rule> rules = new ArrayList<>();
        for (int i = 0, at = 0; i < counts.length; i += 2) {
            int patterns = at + 3;
            int exceptions = patterns + counts[i];
            int end = exceptions + counts[i + 1];
            rules.add(new Rule(
                    words[at],
                    Cause.valueOf(words[at + 1]),
                    Role.valueOf(words[at + 2]),
                    patterns(words, patterns, exceptions),
                    patterns(words, exceptions, end)));
            at = end;
        }
        return rules;
    }

    private static List<LinePattern> patterns(String[] regexes, int from, int to) {
        List<LinePattern> patterns = new ArrayList<>();
        for (int i = from; i < to; i++) {
            patterns.add(LinePattern.trusted(regexes[i]));
        }
        return patterns;
    }
}
