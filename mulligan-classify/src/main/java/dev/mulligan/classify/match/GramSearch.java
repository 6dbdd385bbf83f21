package dev.mulligan.classify.match;

import static dev.mulligan.classify.match.Sampling.hash;

/** Looks closer at the places in one text that passed a {@link GramTable}'s filter. */
final class GramSearch implements Literals.Hits {
    private static final int MOST_REMEMBERED = 1024;
    private static final int BYTES_PER_REMEMBERED = 64;

    private final LiteralPool pool;
    private final Bytes text;
    private final int from;
    private final int to;
    private final Literals.Hits hits;
    /** Pairs of a gram and its surroundings that fit no entry. A log raises the same false alarms again and again. */
    private final long[] harmless;

    private boolean fitted;

    GramSearch(LiteralPool pool, byte[] data, int from, int to, Literals.Hits hits) {
        this.pool = pool;
        this.text = new Bytes(data);
        this.from = from;
        this.to = to;
        this.hits = hits;
        harmless =
                new long[2 * Integer.highestOneBit(Math.min((to - from) / BYTES_PER_REMEMBERED + 1, MOST_REMEMBERED))];
    }

    void lookAt(int at, Sampling sampling, GramEntries entries) {
        long gram = text.wordAt(at) & sampling.mask();
        long around = Sampling.around(text.wordAt(at - Sampling.MARGIN), text.wordAt(at + sampling.width()));
        int slot = (2 * hash(gram + around)) & (harmless.length - 1);
        // Inverted, no gram looks like an empty slot.
        if (harmless[slot] == ~gram && harmless[slot + 1] == around) {
            return;
        }
        fitted = false;
        long withoutFirst = gram & ~0xffL;
        long withoutLast = gram & (sampling.mask() >>> 8);
        entries.lookUp(hash(gram), around, at, this);
        if (sampling.overhangs() && withoutFirst != gram) {
            entries.lookUp(hash(withoutFirst), around, at, this);
        }
        if (sampling.overhangs() && withoutLast != gram) {
            entries.lookUp(hash(withoutLast), around, at, this);
        }
        if (!fitted) {
            harmless[slot] = ~gram;
            harmless[slot + 1] = around;
        }
    }

    @Override
    public void found(int start, int literal) {
        fitted = true;
        if (start >= from && pool.isAt(literal, text, start, to)) {
            hits.found(start, literal);
        }
    }
}
