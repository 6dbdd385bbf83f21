package dev.mulligan.classify.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Patterns cut into pieces, and the literals that make each piece worth trying. Thread-safe. */
public final class PatternIndex {
    private final List<LinePattern> pieces = new ArrayList<>();
    private final int[] patternOfPiece;
    private final int[] pieceOfLiteral;
    private final BitSet ignoringCase;
    private final BitSet withoutLiterals;
    private final Literals literals;

    public PatternIndex(List<LinePattern> patterns) {
        ignoringCase = new BitSet();
        withoutLiterals = new BitSet();
        List<Integer> owners = new ArrayList<>();
        List<Integer> triggered = new ArrayList<>();
        List<String> all = new ArrayList<>();
        for (int i = 0; i < patterns.size(); i++) {
            for (LinePattern.Piece piece : patterns.get(i).pieces()) {
                boolean anyLine = piece.literals().contains("");
                withoutLiterals.set(pieces.size(), anyLine);
                ignoringCase.set(pieces.size(), piece.mayIgnoreCase());
                for (String literal : anyLine ? List.<String>of() : piece.literals()) {
                    all.add(literal);
                    triggered.add(pieces.size());
                }
                pieces.add(piece.pattern());
                owners.add(i);
            }
        }
        patternOfPiece = toArray(owners);
        pieceOfLiteral = toArray(triggered);
        literals = Literals.of(all);
    }

    /** An index of trusted patterns, as {@link #writeTo} left it. */
    public PatternIndex(Packed packed) {
        for (String regex : packed.strings()) {
            pieces.add(LinePattern.trusted(regex));
        }
        patternOfPiece = packed.ints();
        pieceOfLiteral = packed.ints();
        ignoringCase = BitSet.valueOf(packed.bytes());
        withoutLiterals = BitSet.valueOf(packed.bytes());
        literals = new Literals(packed);
    }

    public void writeTo(Packed.Writer writer) {
        writer.strings(pieces.stream().map(LinePattern::regex).toList());
        writer.ints(patternOfPiece);
        writer.ints(pieceOfLiteral);
        writer.bytes(ignoringCase.toByteArray());
        writer.bytes(withoutLiterals.toByteArray());
        literals.writeTo(writer);
    }

    /** Whether some piece has no literal, and must be tried on every line. */
    boolean needsEveryLine() {
        return !withoutLiterals.isEmpty();
    }

    Hits hitsIn(Block block) {
        Hits hits = new Hits(block.data);
        literals.find(block.data, 0, block.end, hits);
        Arrays.sort(hits.found, 0, hits.count);
        return hits;
    }

    private static int[] toArray(List<Integer> list) {
        int[] array = new int[list.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = list.get(i);
        }
        return array;
    }

    /** The literals in one block, taken from first to last. */
    final class Hits implements Literals.Hits {
        private final byte[] data;
        private final BitSet worthTrying = new BitSet();
        /** A position and a piece in each, so that sorting orders them by position. */
        private long[] found = new long[64];

        private int[] rationed = {};
        private int count;
        private int taken;

        private Hits(byte[] data) {
            this.data = data;
        }

        @Override
        public void found(int start, int literal) {
            int piece = pieceOfLiteral[literal];
            if (ignoringCase.get(piece) || literals.isExactlyAt(literal, data, start)) {
                found = count < found.length ? found : Arrays.copyOf(found, 2 * count);
                found[count++] = ((long) start << 32) | piece;
            }
        }

        int nextPosition() {
            return taken < count ? (int) (found[taken] >>> 32) : Integer.MAX_VALUE;
        }

        /** Takes the hits up to a position. */
        void take(int upTo) {
            worthTrying.clear();
            worthTrying.or(withoutLiterals);
            for (; nextPosition() <= upTo; taken++) {
                worthTrying.set((int) found[taken]);
            }
        }

        /** Drops the pieces that have had so many tries in this block, and says whether any is left. */
        boolean ration(int tries) {
            rationed = rationed.length == 0 ? new int[pieces.size()] : rationed;
            for (int i = worthTrying.nextSetBit(0); i >= 0; i = worthTrying.nextSetBit(i + 1)) {
                worthTrying.set(i, ++rationed[i] <= tries);
            }
            return !worthTrying.isEmpty();
        }

        /** Of the patterns of the hits last taken, those that match the text around them. */
        BitSet confirm(String text) {
            BitSet matched = new BitSet();
            for (int i = worthTrying.nextSetBit(0); i >= 0; i = worthTrying.nextSetBit(i + 1)) {
                if (!matched.get(patternOfPiece[i]) && pieces.get(i).indexIn(text) >= 0) {
                    matched.set(patternOfPiece[i]);
                }
            }
            return matched;
        }
    }
}
