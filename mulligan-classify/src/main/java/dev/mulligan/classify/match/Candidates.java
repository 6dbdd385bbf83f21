package dev.mulligan.classify.match;

import java.util.Arrays;
import java.util.BitSet;

/** The places in one block where a piece of a pattern is worth trying, taken from first to last. */
final class Candidates implements Literals.Hits {
    private final PatternIndex index;
    private final Block block;
    private final BitSet worthTrying = new BitSet();
    /** A position and a piece in each, so that sorting orders them by position. */
    private long[] found = new long[64];

    private int[] rationed = {};
    private int count;
    private int taken;

    Candidates(PatternIndex index, Block block) {
        this.index = index;
        this.block = block;
        index.literals.find(block.data, 0, block.end, this);
        Arrays.sort(found, 0, count);
    }

    @Override
    public void found(int start, int literal) {
        if ((!index.endingLine.get(literal) || block.textMayEndAt(start + index.literals.length(literal)))
                && (!index.startingLine.get(literal) || block.textStartsAt(start))) {
            found = count < found.length ? found : Arrays.copyOf(found, 2 * count);
            found[count++] = ((long) start << 32) | index.pieceOfLiteral[literal];
        }
    }

    int nextPosition() {
        return taken < count ? (int) (found[taken] >>> 32) : Integer.MAX_VALUE;
    }

    /** Takes those up to a position. */
    void take(int upTo) {
        worthTrying.clear();
        worthTrying.or(index.withoutLiterals);
        for (; nextPosition() <= upTo; taken++) {
            worthTrying.set((int) found[taken]);
        }
    }

    /** Drops the pieces that have had so many tries in this block, and says whether any is left. */
    boolean ration(int tries) {
        rationed = rationed.length == 0 ? new int[index.pieces.size()] : rationed;
        for (int i = worthTrying.nextSetBit(0); i >= 0; i = worthTrying.nextSetBit(i + 1)) {
            worthTrying.set(i, ++rationed[i] <= tries);
        }
        return !worthTrying.isEmpty();
    }

    /** Of the patterns of those last taken, the ones that match the text around them. */
    BitSet confirm(String text) {
        BitSet matched = new BitSet();
        for (int i = worthTrying.nextSetBit(0); i >= 0; i = worthTrying.nextSetBit(i + 1)) {
            int pattern = index.patternOfPiece[i];
            if (pattern != PatternIndex.DROPPED
                    && !matched.get(pattern)
                    && index.pieces.get(i).indexIn(text) >= 0) {
                matched.set(pattern);
            }
        }
        return matched;
    }
}
