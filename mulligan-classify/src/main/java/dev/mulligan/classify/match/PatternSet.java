package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Looks for many regexes in the lines of a log. A regex is tried only on lines that hold one of its literals, and sees
 * them without colour codes and timestamps. Only LF ends a line, but what a CR redraws is matched apart. Thread-safe.
 */
public final class PatternSet {
    private static final int BLOCK = 256 * 1024;
    private static final int REACH = 1000;

    /** Told of each match, in the order of the lines and then of the regexes. */
    @FunctionalInterface
    public interface Listener {
        /** The line's number counts from 1. Of a very long line, the text is the part around the match. */
        void matched(long line, String text, int regex);
    }

    private final List<LinePattern> patterns;
    private final List<Integer> owners = new ArrayList<>();
    private final Literals literals;

    private PatternSet(List<LinePattern> patterns) {
        this.patterns = patterns;
        List<String> all = new ArrayList<>();
        for (int i = 0; i < patterns.size(); i++) {
            List<String> required = patterns.get(i).literals();
            for (String literal : required.isEmpty() ? List.of("\n") : required) {
                all.add(literal);
                owners.add(i);
            }
        }
        literals = Literals.of(all);
    }

    /** The program's own regexes, in the JDK's syntax; start one with {@code (?i)} to ignore case. */
    public static PatternSet of(List<String> regexes) {
        return new PatternSet(regexes.stream().map(LinePattern::trusted).toList());
    }

    /** Reads the stream to its end, in bounded memory, and leaves it open. */
    public void scan(InputStream log, Listener listener) throws IOException {
        byte[] data = new byte[BLOCK];
        long line = 1;
        int held = 0;
        while (true) {
            int length = held + log.readNBytes(data, held, BLOCK - held);
            int whole = length < BLOCK ? 0 : new Bytes(data).afterLast('\n', '\n', 0, length);
            int cut = whole == 0 ? length : whole;
            line = scan(new Block(data, cut), line, listener);
            if (length < BLOCK) {
                return;
            }
            held = length - cut;
            System.arraycopy(data, cut, data, 0, held);
        }
    }

    public void scan(String text, Listener listener) {
        byte[] data = (text + "\n").getBytes(UTF_8);
        scan(new Block(data, data.length), 1, listener);
    }

    private long scan(Block block, long firstLine, Listener listener) {
        List<Long> found = new ArrayList<>();
        literals.find(block.data, 0, block.end, (start, literal) -> found.add((long) start << 32 | literal));
        long[] hits = found.stream().mapToLong(Long::longValue).toArray();
        Arrays.sort(hits);
        long line = firstLine;
        int counted = 0;
        for (int h = 0; h < hits.length; ) {
            int at = (int) (hits[h] >>> 32);
            int from = block.bytes.afterLast('\n', '\r', Math.max(0, at - REACH), at);
            int to = block.bytes.indexOf('\n', '\r', '\r', at, Math.min(block.end, at + 2 * REACH));
            BitSet candidates = new BitSet();
            for (; h < hits.length && hits[h] >>> 32 <= Math.min(to, at + REACH); h++) {
                candidates.set(owners.get((int) hits[h]));
            }
            line += block.bytes.countLineFeeds(counted, at);
            counted = at;
            String text = block.text(from, to);
            for (int p = candidates.nextSetBit(0); p >= 0; p = candidates.nextSetBit(p + 1)) {
                if (patterns.get(p).indexIn(text) >= 0) {
                    listener.matched(line, text, p);
                }
            }
        }
        return line + block.bytes.countLineFeeds(counted, block.end);
    }
}
