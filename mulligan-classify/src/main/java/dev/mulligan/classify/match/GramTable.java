package dev.mulligan.classify.match;

import static dev.mulligan.classify.match.Sampling.hash;

import java.util.List;

/**
 * Finds literals by sampling a text and looking up each gram's hash. A gram that overhangs its literal is entered with
 * a zero there, and passes the filter with any value.
 */
final class GramTable {
    private static final int OVERHANG_VALUES = 64;

    final Sampling sampling;
    /** A bit for each hash that has entries. Nearly every sample ends here, in the processor's cache. */
    private final long[] filter;

    private final GramEntries entries;

    GramTable(Sampling sampling) {
        this.sampling = sampling;
        filter = new long[(1 << Sampling.HASH_BITS) / Long.SIZE];
        entries = new GramEntries();
    }

    /** Another table's literals, and more. */
    GramTable(GramTable other, LiteralPool pool, List<Integer> literals) {
        sampling = other.sampling;
        filter = other.filter.clone();
        GramChoice choice = new GramChoice(pool, literals, sampling);
        long[][] more = new long[literals.size() * sampling.stride()][];
        int count = 0;
        for (int literal : literals) {
            for (int i = 0, first = choice.firstOffset(literal); i < sampling.stride(); i++) {
                more[count++] = enter(pool, literal, (byte) (first + i));
            }
        }
        entries = new GramEntries(other.entries, more);
    }

    GramTable(Packed packed) {
        int[] shape = packed.ints();
        sampling = new Sampling(shape[0], shape[1], shape[2] != 0);
        filter = packed.longs();
        entries = new GramEntries(packed);
    }

    void writeTo(Packed.Writer writer) {
        writer.ints(sampling.width(), sampling.stride(), sampling.overhangs() ? 1 : 0);
        writer.longs(filter);
        entries.writeTo(writer);
    }

    /** Lets a gram pass the filter, and returns its entry. */
    private long[] enter(LiteralPool pool, int literal, byte offset) {
        long gram = pool.wordOf(literal, offset) & sampling.mask();
        int values = offset < 0 || offset + sampling.width() > pool.length(literal) ? OVERHANG_VALUES : 1;
        for (long value = 0; value < values; value++) {
            long folded = (value & 0x1f) | ((value & 0x20) << 1);
            int hash = hash(gram | (folded << (offset < 0 ? 0 : 8 * (sampling.width() - 1))));
            filter[hash >>> 6] |= 1L << hash;
        }
        int before = offset - Sampling.MARGIN;
        int after = offset + sampling.width();
        long around = Sampling.around(pool.wordOf(literal, before), pool.wordOf(literal, after));
        long mask = Sampling.around(pool.maskOf(literal, before), pool.maskOf(literal, after));
        return GramEntries.entry(around, mask, hash(gram), literal, offset);
    }

    void find(LiteralPool pool, byte[] data, int from, int to, Literals.Hits hits) {
        GramSearch search = new GramSearch(pool, data, from, to, hits);
        int stride = sampling.stride();
        int at = from;
        for (; at <= to - Long.BYTES - Long.SIZE * stride; at += Long.SIZE * stride) {
            for (long suspects = sample(data, at); suspects != 0; suspects &= suspects - 1) {
                search.lookAt(at + (Long.SIZE - 1 - Long.numberOfTrailingZeros(suspects)) * stride, sampling, entries);
            }
        }
        for (; at < to; at += stride) {
            search.lookAt(at, sampling, entries);
        }
    }

    /** The hot loop: a bit for each of 64 samples. It has no branch to mispredict and no store to wait for. */
    private long sample(byte[] data, int from) {
        long mask = sampling.mask();
        long suspects = 0;
        for (int i = 0, at = from, stride = sampling.stride(); i < Long.SIZE; i++, at += stride) {
            int hash = hash(Bytes.word(data, at) & mask);
            // Masking the index changes nothing, but spares the JVM from checking it.
            suspects = 2 * suspects + ((filter[(hash >>> 6) & (filter.length - 1)] >>> hash) & 1);
        }
        return suspects;
    }
}
