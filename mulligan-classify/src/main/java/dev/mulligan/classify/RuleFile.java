package dev.mulligan.classify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mulligan.classify.match.LinePattern;
import dev.mulligan.core.Cause;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reads a file of built-in rules. Each value runs to the end of its line, so no regex needs quoting.
 *
 * <pre>
 * define NAME REGEX    for use as {NAME} further down
 * rule ID ROLE [CAUSE]
 *   match REGEX        one or more
 *   unless REGEX       any number
 *     yes LINE         examples, which the tests run
 *     no LINE
 * </pre>
 */
final class RuleFile {
    static final List<String> ECOSYSTEMS = List.of(
            "ci", "tests", "compilers", "linters", "llm", "http", "network", "packages", "tools", "system", "general");

    private RuleFile() {}

    static String text(String ecosystem) {
        try (InputStream in = RuleFile.class.getResourceAsStream("rules/" + ecosystem + ".rules")) {
            return new String(Objects.requireNonNull(in, ecosystem).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Rule> parse(String text) {
        List<Rule> rules = new ArrayList<>();
        Map<String, String> defined = new HashMap<>();
        String[] heading = {};
        List<LinePattern> patterns = new ArrayList<>();
        List<LinePattern> exceptions = new ArrayList<>();
        for (String line : (text + "\nrule end").split("\n", -1)) {
            if (line.startsWith("  match ")) {
                patterns.add(LinePattern.trusted(expand(line.substring("  match ".length()), defined)));
            } else if (line.startsWith("  unless ")) {
                exceptions.add(LinePattern.trusted(expand(line.substring("  unless ".length()), defined)));
            } else if (line.startsWith("define ")) {
                String[] words = line.split(" ", 3);
                defined.put("{" + words[1] + "}", words[2]);
            } else if (line.startsWith("rule ")) {
                if (heading.length > 0) {
                    Cause cause = heading.length > 3 ? Cause.of(heading[3]).orElseThrow() : Cause.UNKNOWN;
                    rules.add(new Rule(heading[1], cause, Role.of(heading[2]).orElseThrow(), patterns, exceptions));
                }
                heading = line.split(" ", -1);
                patterns.clear();
                exceptions.clear();
            }
        }
        return rules;
    }

    private static String expand(String regex, Map<String, String> defined) {
        String expanded = regex;
        for (Map.Entry<String, String> definition : defined.entrySet()) {
            expanded = expanded.replace(definition.getKey(), definition.getValue());
        }
        return expanded;
    }
}
