package dev.mulligan.classify.match;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Searches in a byte array, eight bytes at a time. */
final class Bytes {
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;

    private final byte[] data;
    private final ByteBuffer words;

    Bytes(byte[] data) {
        this.data = data;
        this.words = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    }

    int countLineFeeds(int from, int to) {
        int count = 0;
        int at = from;
        for (; at < to - 7; at += 8) {
            count += Long.bitCount(equal(words.getLong(at), '\n'));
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
            long word = words.getLong(at);
            long found = equal(word, a) | equal(word, b) | equal(word, c);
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
            long word = words.getLong(at - 8);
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

    /** The high bit of each byte of the word that equals {@code c}. */
    private static long equal(long word, char c) {
        long difference = word ^ (c * ONES);
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }
}
