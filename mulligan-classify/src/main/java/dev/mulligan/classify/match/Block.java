package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A piece of a log. It holds whole lines, unless one line is longer than a block. */
final class Block {
    /** How far from a literal a regex can see. It bounds the time that one very long line can take. */
    static final int REACH = 2000;

    private static final String CUT = "…";
    private static final int LONGEST_TOKEN = 600;

    final byte[] data;
    final Bytes bytes;
    int end;
    boolean startsMidLine;
    boolean endsMidLine;

    Block(byte[] data) {
        this.data = data;
        this.bytes = new Bytes(data);
        this.end = data.length;
    }

    void stripEscapes() {
        end = Escapes.strip(data, 0, end);
    }

    /** The start of what is drawn around this position: after an LF or a CR, or as far back as is in reach. */
    int startOfDrawing(int at) {
        return bytes.afterLast('\n', '\r', Math.max(0, at - REACH), at);
    }

    int endOfDrawing(int at) {
        return bytes.indexOf('\n', '\r', '\r', at, Math.min(end, at + 2 * REACH));
    }

    /** Whether {@code ^} matches there. */
    boolean textStartsAt(int at) {
        return LinePrefix.mayEndAt(data, at) && LinePrefix.skip(data, startOfDrawing(at), endOfDrawing(at)) == at;
    }

    /** Whether {@code $} could match there, as it also does before Unicode's own line ends. */
    boolean textMayEndAt(int at) {
        return at == end || isBreak(data[at]) || data[at] < 0;
    }

    boolean isCutAt(int to) {
        return to == end ? endsMidLine : !isBreak(data[to]);
    }

    /**
     * The program's own text in {@code [from, to)}. Where that cuts a line, the word that was cut goes too: half a
     * secret would not be recognised as one.
     */
    String text(int from, int to) {
        boolean cutBefore = from == 0 ? startsMidLine : !isBreak(data[from - 1]);
        boolean cutAfter = isCutAt(to);
        int start = cutBefore
                ? bytes.indexOf(' ', '"', ',', from, Math.min(to, from + LONGEST_TOKEN))
                : LinePrefix.skip(data, from, to);
        int stop = cutAfter ? bytes.afterLast(' ', '"', Math.max(start, to - LONGEST_TOKEN), to) : to;
        String text = new String(data, start, stop - start, UTF_8);
        return cutBefore || cutAfter ? (cutBefore ? CUT : "") + text + (cutAfter ? CUT : "") : text;
    }

    static boolean isBreak(byte b) {
        return b == '\n' || b == '\r';
    }
}
