package dev.mulligan.classify.match;

/**
 * Looking at {@code width} bytes (a gram) at every {@code stride}th position. Of {@code stride} consecutive grams of a
 * literal, exactly one is seen, wherever the literal lies.
 *
 * @param overhangs whether a gram may reach a byte beyond a literal that is too short for them all
 */
record Sampling(int width, int stride, boolean overhangs) {
    static final int HASH_BITS = 20;
    static final int BUCKET_BITS = 14;
    /** How many bytes on each side of a gram are compared before its whole literal is. */
    static final int MARGIN = 4;

    /** Clears the bit that tells upper from lower case, and the top bit, which halves the values of an overhang. */
    private static final long FOLD = 0x5f5f5f5f5f5f5f5fL;

    /** The bytes that so many consecutive grams cover. */
    int span() {
        return width + stride - 1;
    }

    boolean finds(int length) {
        return length >= span() - (overhangs ? 2 : 0);
    }

    /** The bits of eight bytes that make a gram. */
    long mask() {
        return FOLD >>> (8 * (Long.BYTES - width));
    }

    /** The first bytes of each, side by side: what surrounds a gram. */
    static long around(long before, long after) {
        return (before & 0xffffffffL) | (after << (8 * MARGIN));
    }

    static int hash(long gram) {
        return (int) ((gram * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - HASH_BITS));
    }

    static int bucket(int hash) {
        return hash >>> (HASH_BITS - BUCKET_BITS);
    }
}
