package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** All literals end to end, in a form that is compared with a text eight bytes at a time. */
final class LiteralPool {
    private static final int CASE_BIT = 0x20;

    /** Pairs: eight bytes of a literal, and which of their bits must agree. */
    private final long[] words;
    /** Where each literal starts in {@link #words}. */
    private final int[] starts;

    private final int[] lengths;

    LiteralPool() {
        this(new long[0], new int[0], new int[0]);
    }

    LiteralPool(Packed packed) {
        this(packed.longs(), packed.ints(), packed.ints());
    }

    private LiteralPool(long[] words, int[] starts, int[] lengths) {
        this.words = words;
        this.starts = starts;
        this.lengths = lengths;
    }

    /** A pool with these after its own. Letter case counts in those whose place in the list is in {@code exact}. */
    LiteralPool plus(List<String> literals, BitSet exact) {
        long[] words = this.words.clone();
        int[] starts = Arrays.copyOf(this.starts, size() + literals.size());
        int[] lengths = Arrays.copyOf(this.lengths, starts.length);
        int end = words.length;
        for (int i = 0; i < literals.size(); i++) {
            byte[] bytes = literals.get(i).getBytes(UTF_8);
            if (bytes.length == 0) {
                throw new IllegalArgumentException("literal " + i + " is empty");
            }
            int start = end;
            end += 2 * ((bytes.length + 7) / 8);
            words = end <= words.length ? words : Arrays.copyOf(words, 2 * end);
            starts[size() + i] = start;
            lengths[size() + i] = bytes.length;
            for (int at = 0; at < bytes.length; at++) {
                boolean eitherCase = !exact.get(i) && (char) ((bytes[at] | CASE_BIT) - 'a') < 26;
                words[start + at / 8 * 2] |= (bytes[at] & 0xffL) << (at % 8 * 8);
                words[start + at / 8 * 2 + 1] |= (eitherCase ? 0xffL ^ CASE_BIT : 0xffL) << (at % 8 * 8);
            }
        }
        return new LiteralPool(Arrays.copyOf(words, end), starts, lengths);
    }

    void writeTo(Packed.Writer writer) {
        writer.longs(words);
        writer.ints(starts);
        writer.ints(lengths);
    }

    int size() {
        return starts.length;
    }

    int length(int literal) {
        return lengths[literal];
    }

    /** Eight bytes of a literal from an offset that may lie just before it, with zeros for what is outside it. */
    long wordOf(int literal, int offset) {
        return slice(starts[literal], lengths[literal], offset);
    }

    /** The bits of that word that must agree. */
    long maskOf(int literal, int offset) {
        return slice(starts[literal] + 1, lengths[literal], offset);
    }

    private long slice(int start, int length, int offset) {
        if (offset < 0) {
            return words[start] << (-offset * 8);
        }
        if (offset >= length) {
            return 0;
        }
        int at = start + offset / 8 * 2;
        int inFirst = 8 - offset % 8;
        boolean spans = inFirst < 8 && offset + inFirst < length;
        return (words[at] >>> (offset % 8 * 8)) | (spans ? words[at + 2] << (inFirst * 8) : 0);
    }

    /** Whether the literal starts there and ends by {@code to}. */
    boolean isAt(int literal, Bytes text, int start, int to) {
        int end = start + lengths[literal];
        for (int at = start, i = starts[literal]; at < end; at += 8, i += 2) {
            if (((text.wordAt(at) ^ words[i]) & words[i + 1]) != 0) {
                return false;
            }
        }
        return end <= to;
    }
}
