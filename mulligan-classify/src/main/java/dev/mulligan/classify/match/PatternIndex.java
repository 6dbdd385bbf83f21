package dev.mulligan.classify.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Patterns cut into pieces, and the literals that make each piece worth trying. Thread-safe. */
public final class PatternIndex {
    /** The number of a pattern that is no longer looked for. */
    public static final int DROPPED = -1;

    final List<LinePattern> pieces = new ArrayList<>();
    final int[] patternOfPiece;
    final int[] pieceOfLiteral;
    final BitSet startingLine;
    final BitSet endingLine;
    /** The pieces that must be tried on every line. */
    final BitSet withoutLiterals;

    final Literals literals;

    public PatternIndex(List<LinePattern> patterns) {
        this(new PatternIndex(), new int[0], patterns);
    }

    private PatternIndex() {
        patternOfPiece = new int[0];
        pieceOfLiteral = new int[0];
        startingLine = new BitSet();
        endingLine = new BitSet();
        withoutLiterals = new BitSet();
        literals = new Literals();
    }

    /**
     * Patterns numbered from 0, and those of another index, which are not analysed again.
     *
     * @param renumbered the new number of each of the other's patterns, or {@link #DROPPED}
     */
    public PatternIndex(PatternIndex other, int[] renumbered, List<LinePattern> patterns) {
        pieces.addAll(other.pieces);
        startingLine = (BitSet) other.startingLine.clone();
        endingLine = (BitSet) other.endingLine.clone();
        withoutLiterals = (BitSet) other.withoutLiterals.clone();
        List<Integer> owners = new ArrayList<>();
        List<Integer> triggered = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        BitSet exact = new BitSet();
        for (int i = 0; i < patterns.size(); i++) {
            for (LinePattern.Piece piece : patterns.get(i).pieces()) {
                boolean anyLine = LiteralSets.shortest(piece.literals()) == 0;
                withoutLiterals.set(pieces.size(), anyLine);
                for (String literal : anyLine ? List.<String>of() : piece.literals()) {
                    int number = other.pieceOfLiteral.length + texts.size();
                    startingLine.set(number, literal.startsWith(LiteralSets.LINE_START));
                    endingLine.set(number, literal.endsWith(LiteralSets.LINE_END));
                    exact.set(texts.size(), !piece.mayIgnoreCase());
                    texts.add(LiteralSets.withoutAnchors(literal));
                    triggered.add(pieces.size());
                }
                pieces.add(piece.pattern());
                owners.add(i);
            }
        }
        patternOfPiece = appended(other.patternOfPiece, owners);
        for (int piece = 0; piece < other.patternOfPiece.length; piece++) {
            patternOfPiece[piece] = renumbered[patternOfPiece[piece]];
        }
        pieceOfLiteral = appended(other.pieceOfLiteral, triggered);
        literals = new Literals(other.literals, texts, exact);
    }

    /** An index of trusted patterns, as {@link #writeTo} left it. */
    public PatternIndex(Packed packed) {
        for (String regex : packed.strings()) {
            pieces.add(LinePattern.trusted(regex));
        }
        patternOfPiece = packed.ints();
        pieceOfLiteral = packed.ints();
        startingLine = BitSet.valueOf(packed.longs());
        endingLine = BitSet.valueOf(packed.longs());
        withoutLiterals = BitSet.valueOf(packed.longs());
        literals = new Literals(packed);
    }

    public void writeTo(Packed.Writer writer) {
        writer.strings(pieces.stream().map(LinePattern::regex).toList());
        writer.ints(patternOfPiece);
        writer.ints(pieceOfLiteral);
        writer.longs(startingLine.toLongArray());
        writer.longs(endingLine.toLongArray());
        writer.longs(withoutLiterals.toLongArray());
        literals.writeTo(writer);
    }

    private static int[] appended(int[] first, List<Integer> more) {
        int[] all = Arrays.copyOf(first, first.length + more.size());
        for (int i = 0; i < more.size(); i++) {
            all[first.length + i] = more.get(i);
        }
        return all;
    }
}
