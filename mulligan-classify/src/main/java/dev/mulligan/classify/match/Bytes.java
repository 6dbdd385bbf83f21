package dev.mulligan.classify.match;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in a byte array, eight bytes at a time. */
final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;

    private final byte[] data;

    Bytes(byte[] data) {
        this.data = data;
    }

    /** Eight bytes, the first of them lowest. */
    static long word(byte[] data, int at) {
        return (long) WORDS.get(data, at);
    }

    /** Likewise, with zeros for those outside the array. */
    long wordAt(int at) {
        return at >= 0 && at <= data.length - 8 ? word(data, at) : wordAtEdge(at);
    }

    private long wordAtEdge(int at) {
        long word = 0;
        for (int i = Math.max(at, 0); i < Math.min(at + 8, data.length); i++) {
            word |= (data[i] & 0xffL) << (8 * (i - at));
        }
        return word;
    }

    int countLineFeeds(int from, int to) {
        int count = 0;
        int at = from;
        for (; at < to - 7; at += 8) {
            count += Long.bitCount(equal(word(data, at), '\n'));
        }
        for (; at < to; at++) {
            count += data[at] == '\n' ? 1 : 0;
        }
        return count;
    }

    /** The first position in {@code [from, to)} that holds one of three bytes, or {@code to}. */
    int indexOf(char a, char b, char c, int from, int to) {
        int at = from;
        for (; at < to - 7; at += 8) {
            long word = word(data, at);
            long found = firstEqual(word, a) | firstEqual(word, b) | firstEqual(word, c);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (at < to && data[at] != a && data[at] != b && data[at] != c) {
            at++;
        }
        return at;
    }

    /** The position after the last of two bytes in {@code [from, to)}, or {@code from}. */
    int afterLast(char a, char b, int from, int to) {
        int at = to;
        for (; at - 8 >= from; at -= 8) {
            long word = word(data, at - 8);
            long found = equal(word, a) | equal(word, b);
            if (found != 0) {
                return at - (Long.numberOfLeadingZeros(found) >>> 3);
            }
        }
        while (at > from && data[at - 1] != a && data[at - 1] != b) {
            at--;
        }
        return at;
    }

    /** As {@link #equal}, in fewer steps, but only the lowest bit can be trusted. */
    private static long firstEqual(long word, char c) {
        long difference = word ^ (c * ONES);
        return (difference - ONES) & ~difference & ~LOW_BITS;
    }

    /** The high bit of each byte of the word that equals {@code c}. */
    private static long equal(long word, char c) {
        long difference = word ^ (c * ONES);
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }
}
