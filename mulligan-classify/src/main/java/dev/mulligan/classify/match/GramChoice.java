package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.List;

/** Chooses the grams by which a literal is found: those that logs seldom hold and few other literals share. */
final class GramChoice {
    /** What healthy logs are full of. */
    private static final byte[] EVERYDAY = """
            https://com/org/src/main/lib/ ........--------======== tests test_ passed [INFO] Downloading Downloaded \
            from central: Compiling Installing Building Resolving Receiving warning: Errors: Failures: failed \
            resources request function command version package                .
            """.getBytes(US_ASCII);

    private static final int EVERYDAY_USES = 100;
    /** An offset is kept in a byte. */
    private static final int FURTHEST_OFFSET = 100;

    private final LiteralPool pool;
    private final Sampling sampling;
    private final int[] uses = new int[1 << Sampling.BUCKET_BITS];

    GramChoice(LiteralPool pool, List<Integer> literals, Sampling sampling) {
        this.pool = pool;
        this.sampling = sampling;
        for (int at = 0; at <= EVERYDAY.length - Long.BYTES; at++) {
            uses[bucket(Bytes.word(EVERYDAY, at))] += EVERYDAY_USES;
        }
        for (int literal : literals) {
            for (int offset = 0; offset + sampling.width() <= pool.length(literal); offset++) {
                uses[bucket(pool.wordOf(literal, offset))]++;
            }
        }
    }

    /** Where in the literal the first of its grams starts; -1 if that one overhangs it. */
    int firstOffset(int literal) {
        int last = Math.min(pool.length(literal) - sampling.span(), FURTHEST_OFFSET);
        int best = -1;
        for (int first = 0, fewest = Integer.MAX_VALUE; first <= last; first++) {
            int shared = 0;
            for (int offset = first; offset < first + sampling.stride(); offset++) {
                shared += uses[bucket(pool.wordOf(literal, offset))];
            }
            best = shared < fewest ? first : best;
            fewest = Math.min(fewest, shared);
        }
        return best;
    }

    private int bucket(long word) {
        return Sampling.bucket(Sampling.hash(word & sampling.mask()));
    }
}
