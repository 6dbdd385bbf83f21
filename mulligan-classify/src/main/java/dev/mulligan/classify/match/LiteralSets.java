package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Combines sets of literals of which a match holds one. The rarer they are, the fewer false alarms. */
final class LiteralSets {
    /** Stands for {@code ^} in a literal. No line holds it. */
    static final String LINE_START = "\n";
    /** Stands for {@code $}. */
    static final String LINE_END = "\r";

    /** A mark of punctuation or an anchor makes a literal about as much rarer as this many more letters would. */
    private static final int MARK = 4;

    /** Words that healthy logs are full of. Each counts as one letter. */
    private static final List<String> EVERYDAY =
            List.of("https://", "http://", "error", "warning", "failure", "failed", "test", "info", "download");

    private static final int FEW_VARIANTS = 4;
    private static final int MOST_VARIANTS = 40;
    private static final int MOST_VARIANTS_OF_SHORT = 96;
    private static final int TOO_SHORT = 3;
    /** A literal this long is rare enough; multiplying it by further alternatives would only fill the table. */
    private static final int LONG_ENOUGH = 16;

    private LiteralSets() {}

    static boolean worthJoining(List<String> heads, List<String> tails) {
        int variants = heads.size() * tails.size();
        return tails.size() == 1
                || variants <= FEW_VARIANTS
                || (shortest(heads) < LONG_ENOUGH
                        && variants <= (shortest(heads) <= TOO_SHORT ? MOST_VARIANTS_OF_SHORT : MOST_VARIANTS));
    }

    static List<String> joined(List<String> heads, List<String> tails) {
        List<String> joined = new ArrayList<>(heads.size() * tails.size());
        for (int h = 0; h < heads.size(); h++) {
            for (int t = 0; t < tails.size(); t++) {
                joined.add(heads.get(h).concat(tails.get(t)));
            }
        }
        return joined;
    }

    static List<String> better(List<String> one, List<String> other) {
        return rarity(other) >= rarity(one) ? other : one;
    }

    static String withoutAnchors(String literal) {
        return literal.replace(LINE_START, "").replace(LINE_END, "");
    }

    static int shortest(List<String> literals) {
        int shortest = Integer.MAX_VALUE;
        for (String literal : literals) {
            shortest = Math.min(shortest, withoutAnchors(literal).getBytes(UTF_8).length);
        }
        return shortest;
    }

    /** That of the commonest, at a guess. */
    private static int rarity(List<String> literals) {
        int shortest = shortest(literals);
        if (shortest <= TOO_SHORT) {
            return shortest;
        }
        int least = Integer.MAX_VALUE;
        for (String literal : literals) {
            String telling = literal.toLowerCase(Locale.ROOT);
            for (String word : EVERYDAY) {
                telling = telling.replace(word, "w");
            }
            int rarity = TOO_SHORT;
            for (int i = 0; i < telling.length(); i++) {
                char c = telling.charAt(i);
                rarity += c == ' ' || Character.isLetterOrDigit(c) ? 1 : MARK;
            }
            least = Math.min(least, rarity);
        }
        return least;
    }
}
