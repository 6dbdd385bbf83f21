package dev.mulligan.classify.match;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** RE2/J matches in linear time, but compiling some patterns takes it for ever. */
final class Hazards {
    private static final int LONGEST = 1_000;
    private static final int LARGEST = 2_000;

    /** RE2/J applies such a repeat to whatever came before, which the outline's count would miss. */
    private static final Pattern REPEAT_OF_NOTHING =
            Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*(?:\\(\\?[-a-zA-Z]*\\)|\\\\Q\\\\E)(?:[?*+]|\\{\\d)");

    // RE2/J 1.8 loops when it folds the case of these letters, which Unicode added after its tables.
    private static final int FIRST = 0x1C80;
    private static final int LAST = 0x1C88;

    private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[msU]*i");
    private static final String CHARACTER = "(\\\\x\\{\\p{XDigit}+}|\\\\?.)";
    private static final Pattern CHARACTER_OR_RANGE =
            Pattern.compile("(?=" + CHARACTER + "(?:-" + CHARACTER + ")?)", Pattern.DOTALL);

    private Hazards() {}

    /** Refuses such a pattern, with a message for whoever wrote it. */
    static void refuse(String regex) {
        // Counted repeats are written out, so ((a{999}){999}){999} would exhaust memory.
        if (regex.length() > LONGEST || RegexOutline.of(regex).size() > LARGEST) {
            throw new IllegalArgumentException("the pattern is too large: the limit is " + LONGEST + " characters, and "
                    + LARGEST + " with its counted repeats written out");
        }
        if (REPEAT_OF_NOTHING.matcher(regex).find()) {
            throw new IllegalArgumentException("the pattern repeats flags or an empty quotation, as in (?i)*");
        }
        if (foldsWithoutEnd(regex)) {
            throw new IllegalArgumentException("with (?i), the pattern cannot hold U+1C80 to U+1C88, even within a"
                    + " range: drop (?i), or write the class as [^...] or \\p{...}");
        }
    }

    /** Errs toward yes: it does not ask whether the flag reaches the range, or whether that is inside brackets. */
    private static boolean foldsWithoutEnd(String regex) {
        if (!IGNORES_CASE.matcher(regex).find()) {
            return false;
        }
        Matcher range = CHARACTER_OR_RANGE.matcher(regex);
        for (int at = 0; at < regex.length() && range.find(at); at = range.end(1)) {
            int low = codePoint(range.group(1));
            int high = range.group(2) == null ? low : Math.max(low, codePoint(range.group(2)));
            if (low <= LAST && high >= FIRST) {
                return true;
            }
        }
        return false;
    }

    private static int codePoint(String written) {
        return written.startsWith("\\x{")
                ? new BigInteger(written.substring(3, written.length() - 1), 16).intValue()
                : written.codePointBefore(written.length());
    }
}
