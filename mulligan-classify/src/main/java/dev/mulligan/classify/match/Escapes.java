package dev.mulligan.classify.match;

/** Removes terminal escape sequences, which would otherwise split a phrase such as a red "error" and its colon. */
final class Escapes {
    private static final char ESC = 0x1b;
    private static final char BEL = 0x07;
    private static final int LONGEST = 2048;

    private Escapes() {}

    /** Strips {@code data[from, to)} in place, NUL padding too, and returns its new end. Line feeds all stay. */
    static int strip(byte[] data, int from, int to) {
        Bytes bytes = new Bytes(data);
        int kept = from;
        for (int at = from; at < to; ) {
            int next = bytes.indexOf(ESC, '^', '\0', at, to);
            if (kept != at) {
                System.arraycopy(data, at, data, kept, next - at);
            }
            kept += next - at;
            if (next == to) {
                break;
            }
            at = endOfSequence(data, next, Math.min(to, next + LONGEST));
            if (at == next) {
                data[kept++] = data[at++];
            }
        }
        return kept;
    }

    private static int endOfSequence(byte[] data, int start, int to) {
        int at = start + 1;
        if (data[start] == '^') {
            // The GitHub CLI spells ESC as ^[ when it prints a log.
            return at + 2 < to && data[at] == '[' && data[at + 1] == '[' ? endOfControl(data, at + 2, to) : start;
        }
        while (data[start] == 0 && at < to && data[at] == 0) {
            at++;
        }
        if (data[start] == 0 || at == to) {
            return at;
        }
        return switch (data[at]) {
            // Jenkins hides its own notes in "concealed" text.
            case '[' ->
                LinePrefix.fits("[8mha:", data, at, to) ? endOfText(data, at, to) : endOfControl(data, at + 1, to);
            case ']' -> endOfText(data, at, to);
            case '(', ')' -> at + 1 < to && data[at + 1] > ' ' ? at + 2 : at + 1;
            default -> data[at] > ' ' ? at + 1 : at;
        };
    }

    private static int endOfControl(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] >= '0' && data[at] <= '?') {
            at++;
        }
        return at < to && data[at] >= '@' ? at + 1 : at;
    }

    private static int endOfText(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] != BEL && data[at] != ESC && data[at] != '\n') {
            at++;
        }
        return at < to && data[at] == BEL ? at + 1 : at;
    }
}
