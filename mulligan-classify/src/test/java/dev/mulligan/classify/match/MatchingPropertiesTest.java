package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Each shortcut must give what the slow, obvious way gives. */
class MatchingPropertiesTest {
    @Property(seed = "1", tries = 300)
    void literalsAreFoundWhereAPlainSearchFindsThem(
            @ForAll("literals") List<String> literals, @ForAll("fillers") List<String> fillers) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < fillers.size(); i++) {
            text.append(literals.get(i % literals.size()).toUpperCase(Locale.ROOT))
                    .append(fillers.get(i));
        }
        List<String> expected = new ArrayList<>();
        for (int literal = 0; literal < literals.size(); literal++) {
            for (int at = 0; at < text.length(); at++) {
                if (text.toString()
                        .regionMatches(
                                true,
                                at,
                                literals.get(literal),
                                0,
                                literals.get(literal).length())) {
                    expected.add(at + ":" + literal);
                }
            }
        }
        List<String> found = new ArrayList<>();
        Literals.of(literals)
                .find(
                        ("aA" + text + "aA").getBytes(UTF_8),
                        2,
                        text.length() + 2,
                        (start, literal) -> found.add((start - 2) + ":" + literal));
        assertThat(found.stream().sorted()).isEqualTo(expected.stream().sorted().toList());
    }

    @Property(seed = "2", tries = 500)
    void thePrefilterLosesNoMatch(@ForAll("regexes") String regex, @ForAll("lines") List<String> lines) {
        List<Long> expected = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            if (Pattern.compile(regex).matcher(lines.get(i)).find()) {
                expected.add(i + 1L);
            }
        }
        List<Long> found = new ArrayList<>();
        PatternSet.of(List.of(regex)).scan(String.join("\n", lines), (line, text, index) -> found.add(line));
        assertThat(found).isEqualTo(expected);
    }

    @Property(seed = "3", tries = 500)
    void strippingEscapesKeepsEveryLineFeed(@ForAll("garbled") String text) {
        byte[] data = text.getBytes(UTF_8);
        String stripped = new String(data, 0, Escapes.strip(data, 0, data.length), UTF_8);
        assertThat(stripped).doesNotContain("\u001b", "\0");
        assertThat(stripped.chars().filter(c -> c == '\n').count())
                .isEqualTo(text.chars().filter(c -> c == '\n').count());
    }

    @Provide
    Arbitrary<List<String>> literals() {
        return Arbitraries.strings()
                .withChars("abB 1@`")
                .ofMinLength(1)
                .ofMaxLength(20)
                .list()
                .ofMinSize(1)
                .ofMaxSize(6);
    }

    @Provide
    Arbitrary<List<String>> fillers() {
        return Arbitraries.strings().withChars("abB 1@`").ofMaxLength(30).list().ofMaxSize(40);
    }

    @Provide
    Arbitrary<List<String>> lines() {
        return Arbitraries.strings()
                .withChars("aabbA1.é")
                .ofMinLength(1)
                .ofMaxLength(9)
                .list()
                .ofSize(60);
    }

    @Provide
    Arbitrary<String> regexes() {
        Arbitrary<String> atoms = Arbitraries.of(
                "a",
                "b",
                "ab",
                "A",
                "é",
                "\\.",
                ".",
                "\\d",
                "[1-9]",
                "[ab]",
                "[^a]",
                "[a-b]",
                "\\x61",
                "\\Qa.\\E",
                "(?:a|bb)",
                "(?i:a)",
                "(a|)",
                "(?=a)b?.",
                "(?:^|a)",
                "(?:b|$)",
                "(?:a$)",
                "(?<!b)a");
        Arbitrary<String> repeats = Arbitraries.of("", "", "", "?", "*", "+", "{2}", "{0,2}", "{1,}", "+?", "?+");
        Arbitrary<String> branches = Combinators.combine(atoms, repeats)
                .as(String::concat)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
        return Combinators.combine(
                        Arbitraries.of("", "", "(?i)", "^", "b(?i)"),
                        branches.list().ofMinSize(1).ofMaxSize(3))
                .as((start, all) -> start + String.join("|", all));
    }

    @Provide
    Arbitrary<String> garbled() {
        return Arbitraries.strings().withChars("\u001b[]();1m^\n\0\u0007a").ofMaxLength(60);
    }
}
