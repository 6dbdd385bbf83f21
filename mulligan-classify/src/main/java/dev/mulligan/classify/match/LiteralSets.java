package dev.mulligan.classify.match;

import java.util.ArrayList;
import java.util.List;

/** Combines sets of literals of which a match holds one. The longer a set's shortest, the fewer false alarms. */
final class LiteralSets {
    private static final int MOST_VARIANTS = 40;
    private static final int MOST_VARIANTS_OF_SHORT = 96;
    private static final int TOO_SHORT = 3;
    /** A literal this long is rare enough; multiplying it by further alternatives would only fill the table. */
    private static final int LONG_ENOUGH = 16;

    private LiteralSets() {}

    static boolean worthJoining(List<String> heads, List<String> tails) {
        int variants = heads.size() * tails.size();
        return tails.size() == 1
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
        return shortest(other) >= shortest(one) ? other : one;
    }

    private static int shortest(List<String> literals) {
        int shortest = Integer.MAX_VALUE;
        for (int i = 0; i < literals.size(); i++) {
            shortest = Math.min(shortest, literals.get(i).length());
        }
        return shortest;
    }
}
