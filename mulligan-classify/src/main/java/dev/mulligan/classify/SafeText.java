package dev.mulligan.classify;

import java.util.function.UnaryOperator;

/** Makes a line of a log fit to be shown and stored: no secrets, no control characters, and a bounded length. */
final class SafeText {
    static final int LONGEST = 400;
    private static final int HEAD = 120;
    private static final int LEAD = 100;
    private static final int UNLABELLED = 600;
    private static final int KEY_LINE = 24;

    private final UnaryOperator<String> redaction;

    SafeText(UnaryOperator<String> redaction) {
        this.redaction = redaction;
    }

    /** Whether it could tell a person something, unlike a rule of dashes, binary data or a line from inside a key. */
    static boolean isProse(String text) {
        int letters = 0;
        int garbage = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            letters += Character.isLetter(c) ? 1 : 0;
            garbage += c == '\uFFFD' || (c < ' ' && c != '\t') ? 1 : 0;
        }
        return letters > 1 && garbage * 4 <= letters && !isEncoded(text.strip());
    }

    /** A key's own lines do not say what they are, so no redaction of one line at a time could know. */
    private static boolean isEncoded(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isLetterOrDigit(text.charAt(i)) && "+/=".indexOf(text.charAt(i)) < 0) {
                return false;
            }
        }
        return text.length() >= KEY_LINE || text.endsWith("=");
    }

    /** Secrets go before anything is cut, since half of one would not be recognised. */
    String whole(String text) {
        String clean = redaction.apply(text);
        // Where a line's start was cut off, so may be the label by which a secret after it is known.
        boolean cut = text.startsWith("…");
        char[] chars = (cut ? "…" + clean.substring(Math.min(UNLABELLED, clean.length())) : clean).toCharArray();
        for (int i = 0; i < chars.length; i++) {
            int type = Character.getType(chars[i]);
            if (type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR) {
                chars[i] = ' ';
            }
        }
        return new String(chars).stripTrailing();
    }

    /** A long line keeps its start and the part that the rule matched. */
    String of(Finding finding) {
        String text = whole(finding.text()).strip();
        return text.length() <= LONGEST ? text : shortened(text, finding.rule().indexIn(text));
    }

    static String shortened(String text, int focus) {
        if (text.length() <= LONGEST) {
            return text;
        }
        int room = LONGEST - HEAD - 2;
        int start = Math.min(focus - LEAD, text.length() - room);
        if (start <= HEAD) {
            return slice(text, 0, LONGEST - 1) + "…";
        }
        return slice(text, 0, HEAD) + "…" + slice(text, start, start + room)
                + (start + room < text.length() ? "…" : "");
    }

    private static String slice(String text, int from, int to) {
        return text.substring(
                Character.isLowSurrogate(text.charAt(from)) ? from + 1 : from,
                Character.isHighSurrogate(text.charAt(to - 1)) ? to - 1 : to);
    }
}
