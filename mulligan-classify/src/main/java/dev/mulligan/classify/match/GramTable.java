package dev.mulligan.classify.match;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * Samples a few bytes (a gram) at every {@code stride}th position and looks them up in a hash table. Each literal is
 * entered under {@code stride} consecutive grams, so exactly one of them is sampled wherever the literal lies.
 */
final class GramTable {
    static final int GRAM = 4;
    private static final int BITS = 16;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Literal(int index, byte[] bytes) {}

    private record Entry(Literal literal, int offset, int gram, int next) {}

    private final int width;
    private final int mask;
    private final int stride;
    private final int[] heads = new int[1 << BITS];
    private final Entry[] entries;

    GramTable(List<Literal> literals) {
        int shortest = Integer.MAX_VALUE;
        for (Literal literal : literals) {
            shortest = Math.min(shortest, literal.bytes().length);
        }
        width = Math.min(GRAM, shortest);
        mask = -1 >>> (8 * (GRAM - width));
        stride = Math.min(shortest - width + 1, 8);
        entries = new Entry[literals.size() * stride + 1];
        int count = 0;
        for (Literal literal : literals) {
            for (int offset = 0; offset < stride; offset++) {
                int gram = gramAt(literal.bytes(), offset);
                entries[++count] = new Entry(literal, offset, gram, heads[slot(gram)]);
                heads[slot(gram)] = count;
            }
        }
    }

    void find(byte[] data, int from, int to, Literals.Hits hits) {
        ByteBuffer words = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = from; at + width <= to; at += stride) {
            int gram = at + GRAM <= to ? fold(words.getInt(at)) : gramAt(data, at);
            for (int e = heads[slot(gram)]; e != 0; e = entries[e].next()) {
                Entry entry = entries[e];
                int start = at - entry.offset();
                if (entry.gram() == gram
                        && start >= from
                        && occurs(entry.literal().bytes(), data, start, to)) {
                    hits.found(start, entry.literal().index());
                }
            }
        }
    }

    private int gramAt(byte[] data, int at) {
        int gram = 0;
        for (int i = 0; i < width; i++) {
            gram |= (data[at + i] & 0xff) << (8 * i);
        }
        return fold(gram);
    }

    private int fold(int gram) {
        return (gram | 0x20202020) & mask;
    }

    private static int slot(int gram) {
        return (gram * 0x9E3779B1) >>> (32 - BITS);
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
