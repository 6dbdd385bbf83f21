package dev.mulligan.classify.match;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Samples {@code width} bytes (a gram) at every {@code stride}th position and looks up their hash. Each literal is
 * entered under {@code stride} consecutive grams, so exactly one of them is sampled wherever it lies. A gram may
 * overhang a short literal by a byte, and is then entered with a zero there, and passes the filter with any value.
 */
final class GramTable {
    /** Clears the bit that tells upper from lower case, and the top bit, which halves the values of an overhang. */
    private static final long FOLD = 0x5f5f5f5f5f5f5f5fL;

    private static final int OVERHANG_VALUES = 64;
    private static final int FILTER_BITS = 18;
    private static final int BUCKET_BITS = 13;
    private static final int FURTHEST_OFFSET = 100;

    private final LiteralPool pool;
    private final int width;
    private final int stride;
    private final boolean overhangs;
    /** 1 for each hash that has entries. Nearly every sample ends here, in the processor's cache. */
    private final byte[] filter;
    /** The last entry of each bucket, counted from 1. */
    private final int[] buckets;
    /** Four numbers for each: its hash, its literal, the gram's offset in that, and the bucket's previous entry. */
    private int[] entries;

    private int count;

    GramTable(LiteralPool pool, List<Integer> literals, int shortest, int width, int stride) {
        this.overhangs = shortest < width + stride - 1;
        this.pool = pool;
        this.width = width;
        this.stride = stride;
        filter = new byte[1 << FILTER_BITS];
        buckets = new int[1 << BUCKET_BITS];
        entries = new int[4];
        for (int literal : literals) {
            enter(literal);
        }
    }

    GramTable(LiteralPool pool, Packed packed) {
        this.pool = pool;
        int[] shape = packed.ints();
        width = shape[0];
        stride = shape[1];
        overhangs = shape[2] != 0;
        filter = new byte[1 << FILTER_BITS];
        for (int hash : packed.ints()) {
            filter[hash] = 1;
        }
        buckets = packed.ints();
        entries = packed.ints();
    }

    void writeTo(Packed.Writer writer) {
        writer.ints(width, stride, overhangs ? 1 : 0);
        writer.ints(IntStream.range(0, filter.length)
                .filter(hash -> filter[hash] != 0)
                .toArray());
        writer.ints(buckets);
        writer.ints(Arrays.copyOf(entries, 4 * (count + 1)));
    }

    private void enter(int literal) {
        int start = pool.start(literal);
        int length = pool.length(literal);
        // Of a long literal the middle is taken: phrases share their beginnings and endings more often.
        int first = Math.min((length - width - stride + 1) >> 1, FURTHEST_OFFSET);
        for (int offset = first; offset < first + stride; offset++) {
            long gram = gramAt(pool.bytes, start + offset, start, start + length);
            enter(hash(gram, mask()), literal, offset);
            int values = offset < 0 || offset + width > length ? OVERHANG_VALUES : 1;
            for (long value = 0; value < values; value++) {
                long folded = (value & 0x1f) | ((value & 0x20) << 1);
                long whole = gram | (folded << (offset < 0 ? 0 : 8 * (width - 1)));
                filter[hash(whole, mask()) >>> (32 - FILTER_BITS)] = 1;
            }
        }
    }

    private void enter(int hash, int literal, int offset) {
        int entry = 4 * ++count;
        if (entry == entries.length) {
            entries = Arrays.copyOf(entries, 2 * entry);
        }
        entries[entry] = hash;
        entries[entry + 1] = literal;
        entries[entry + 2] = offset;
        entries[entry + 3] = buckets[hash >>> (32 - BUCKET_BITS)];
        buckets[hash >>> (32 - BUCKET_BITS)] = count;
    }

    void find(byte[] data, int from, int to, Literals.Hits hits) {
        ByteBuffer words = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        int at = from;
        for (; at <= to - Long.BYTES - Long.SIZE * stride; at += Long.SIZE * stride) {
            for (long suspects = sample(words, at); suspects != 0; suspects &= suspects - 1) {
                int suspect = at + (Long.SIZE - 1 - Long.numberOfTrailingZeros(suspects)) * stride;
                lookUp(words.getLong(suspect), data, suspect, from, to, hits);
            }
        }
        for (; at < to; at += stride) {
            lookUp(gramAt(data, at, from, to), data, at, from, to, hits);
        }
    }

    /** The hot loop: a bit for each of 64 samples. It has no branch to mispredict and no store to wait for. */
    private long sample(ByteBuffer words, int from) {
        long mask = mask();
        long suspects = 0;
        for (int i = 0; i < Long.SIZE; i++) {
            suspects = 2 * suspects + filter[hash(words.getLong(from + i * stride), mask) >>> (32 - FILTER_BITS)];
        }
        return suspects;
    }

    private void lookUp(long word, byte[] data, int at, int from, int to, Literals.Hits hits) {
        long mask = mask();
        check(hash(word, mask), data, at, from, to, hits);
        if (overhangs && (word & mask & 0xff) != 0) {
            check(hash(word, mask & ~0xffL), data, at, from, to, hits);
        }
        if (overhangs && (word & mask & ~(mask >>> 8)) != 0) {
            check(hash(word, mask >>> 8), data, at, from, to, hits);
        }
    }

    private void check(int hash, byte[] data, int at, int from, int to, Literals.Hits hits) {
        for (int entry = 4 * buckets[hash >>> (32 - BUCKET_BITS)]; entry != 0; entry = 4 * entries[entry + 3]) {
            int start = at - entries[entry + 2];
            if (entries[entry] == hash && start >= from && pool.isAt(entries[entry + 1], data, start, to)) {
                hits.found(start, entries[entry + 1]);
            }
        }
    }

    private long gramAt(byte[] data, int at, int from, int to) {
        long gram = 0;
        for (int i = Math.max(at, from), end = Math.min(at + width, to); i < end; i++) {
            gram |= (data[i] & 0xffL) << (8 * (i - at));
        }
        return gram;
    }

    private long mask() {
        return FOLD >>> (8 * (Long.BYTES - width));
    }

    private static int hash(long word, long mask) {
        return (int) (((word & mask) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
    }
}
