package dev.mulligan.classify.match;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Samples {@code width} bytes (a gram) at every {@code stride}th position and looks them up in a hash table. Each
 * literal is entered under {@code stride} consecutive grams, so exactly one of them is sampled wherever it lies. A gram
 * may overhang a short literal by a byte, and is then entered with every value of that byte.
 */
final class GramTable {
    private static final int BITS = 16;
    /** Clears the bit that tells upper from lower case, and the two above it, so that an overhang has 32 values. */
    private static final long FOLD = 0x1f1f1f1f1f1f1f1fL;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Literal(int index, byte[] bytes) {}

    private record Entry(
            Literal literal,
            int offset,
            long gram,
            @Nullable Entry next) {}

    private final int width;
    private final int stride;
    private final long mask;
    /** Whether a slot has entries; small enough to stay in the processor's cache. */
    private final boolean[] used = new boolean[1 << BITS];

    private final Entry[] slots = new Entry[1 << BITS];

    GramTable(List<Literal> literals, int width, int stride) {
        this.width = width;
        this.stride = stride;
        this.mask = FOLD >>> (8 * (Long.BYTES - width));
        for (Literal literal : literals) {
            enter(literal);
        }
    }

    private void enter(Literal literal) {
        byte[] bytes = literal.bytes();
        // Of a long literal the middle is taken: phrases share their beginnings and endings more often.
        int first = (bytes.length - width - stride + 1) >> 1;
        for (int offset = first; offset < first + stride; offset++) {
            long gram = gramAt(bytes, offset, 0, bytes.length);
            int values = offset < 0 || offset + width > bytes.length ? 32 : 1;
            for (long value = 0; value < values; value++) {
                long whole = gram | (value << (offset < 0 ? 0 : 8 * (width - 1)));
                int slot = slot(whole);
                used[slot] = true;
                slots[slot] = new Entry(literal, offset, whole, slots[slot]);
            }
        }
    }

    void find(byte[] data, int from, int to, Literals.Hits hits) {
        ByteBuffer words = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        int last = to - Long.BYTES;
        int at = nextUsed(words, from, last);
        for (; at <= last; at = nextUsed(words, at + stride, last)) {
            check(words.getLong(at) & mask, data, at, from, to, hits);
        }
        for (; at < to; at += stride) {
            check(gramAt(data, at, from, to), data, at, from, to, hits);
        }
    }

    private int nextUsed(ByteBuffer words, int from, int last) {
        int at = from;
        while (at <= last && !used[slot(words.getLong(at) & mask)]) {
            at += stride;
        }
        return at;
    }

    private void check(long gram, byte[] data, int at, int from, int to, Literals.Hits hits) {
        for (Entry entry = slots[slot(gram)]; entry != null; entry = entry.next()) {
            int start = at - entry.offset();
            if (entry.gram() == gram && start >= from && occurs(entry.literal().bytes(), data, start, to)) {
                hits.found(start, entry.literal().index());
            }
        }
    }

    private long gramAt(byte[] data, int at, int from, int to) {
        long gram = 0;
        for (int i = Math.max(at, from), end = Math.min(at + width, to); i < end; i++) {
            gram |= (data[i] & 0xffL) << (8 * (i - at));
        }
        return gram & mask;
    }

    private static int slot(long gram) {
        return (int) ((gram * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - BITS));
    }

    private static boolean occurs(byte[] literal, byte[] data, int start, int to) {
        if (start + literal.length > to) {
            return false;
        }
        for (int i = 0; i < literal.length; i++) {
            int difference = literal[i] ^ data[start + i];
            if (difference != 0 && (difference != 0x20 || (char) ((literal[i] | 0x20) - 'a') >= 26)) {
                return false;
            }
        }
        return true;
    }
}
