package dev.mulligan.classify.match;

import static dev.mulligan.classify.match.Sampling.bucket;

import java.util.Arrays;

/** Which literals have which grams. A bucket's entries lie side by side, since a common gram has dozens to rule out. */
final class GramEntries {
    /** The literal's eight bytes around the gram; the bits of them that must agree; its hash, literal and offset. */
    private static final int SIZE = 3;

    /** Where each bucket starts in {@link #entries}, and where the last one ends. */
    private final int[] starts;

    private final long[] entries;

    GramEntries() {
        starts = new int[(1 << Sampling.BUCKET_BITS) + 1];
        entries = new long[0];
    }

    GramEntries(Packed packed) {
        starts = packed.ints();
        entries = packed.longs();
    }

    /** Another's entries and more, each made by {@link #entry}. */
    GramEntries(GramEntries other, long[][] more) {
        long[] order = new long[more.length];
        for (int i = 0; i < more.length; i++) {
            order[i] = ((long) bucket(hashOf(more[i][2])) << 32) | i;
        }
        Arrays.sort(order);
        starts = other.starts.clone();
        entries = new long[other.entries.length + SIZE * more.length];
        int copied = 0;
        int bucket = 0;
        for (int added = 0; added <= more.length; added++) {
            int next = added < more.length ? (int) (order[added] >>> 32) : starts.length - 1;
            System.arraycopy(other.entries, copied, entries, copied + SIZE * added, other.starts[next] - copied);
            copied = other.starts[next];
            for (; bucket <= next; bucket++) {
                starts[bucket] += SIZE * added;
            }
            if (added < more.length) {
                System.arraycopy(more[(int) order[added]], 0, entries, copied + SIZE * added, SIZE);
            }
        }
    }

    static long[] entry(long around, long mask, int hash, int literal, byte offset) {
        return new long[] {around, mask, ((long) hash << 40) | ((long) literal << 8) | (offset & 0xff)};
    }

    void writeTo(Packed.Writer writer) {
        writer.ints(starts);
        writer.longs(entries);
    }

    /** Tells where a literal would start, for each that has the gram at this position and fits the bytes around it. */
    void lookUp(int hash, long around, int at, Literals.Hits suspects) {
        for (int i = starts[bucket(hash)], end = starts[bucket(hash) + 1]; i < end; i += SIZE) {
            if (((around ^ entries[i]) & entries[i + 1]) == 0 && hashOf(entries[i + 2]) == hash) {
                suspects.found(at - (byte) entries[i + 2], (int) (entries[i + 2] >>> 8));
            }
        }
    }

    private static int hashOf(long key) {
        return (int) (key >>> 40);
    }
}
