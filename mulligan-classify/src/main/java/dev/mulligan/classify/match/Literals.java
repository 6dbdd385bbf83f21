package dev.mulligan.classify.match;

import java.util.ArrayList;
import java.util.List;

/** Finds many literals at once in UTF-8 bytes, ignoring the case of ASCII letters. Thread-safe. */
public final class Literals {
    private static final int MEDIUM = 4;
    private static final int LONG = 11;

    /** Told of each occurrence once, in no particular order. */
    @FunctionalInterface
    public interface Hits {
        void found(int start, int literal);
    }

    private final LiteralPool pool;
    private final List<GramTable> tables = new ArrayList<>();

    private Literals(List<String> texts) {
        pool = new LiteralPool(texts);
        // The longer a table's shortest literal, the further it skips and the fewer false alarms it has.
        List<Integer> brief = new ArrayList<>();
        List<Integer> medium = new ArrayList<>();
        List<Integer> lengthy = new ArrayList<>();
        int shortest = MEDIUM;
        for (int i = 0; i < texts.size(); i++) {
            int length = pool.length(i);
            shortest = Math.min(shortest, length);
            (length < MEDIUM ? brief : length < LONG ? medium : lengthy).add(i);
        }
        addTable(brief, shortest, shortest, 1);
        addTable(medium, MEDIUM, 4, 3);
        addTable(lengthy, LONG, 7, 5);
    }

    Literals(Packed packed) {
        pool = new LiteralPool(packed);
        for (int left = packed.ints()[0]; left > 0; left--) {
            tables.add(new GramTable(pool, packed));
        }
    }

    /** Any literal but the empty one will do; one of under four bytes makes the search take twice as long. */
    public static Literals of(List<String> literals) {
        return new Literals(literals);
    }

    /** Reports every literal that lies wholly within {@code data[from, to)}. */
    public void find(byte[] data, int from, int to, Hits hits) {
        for (GramTable table : tables) {
            table.find(data, from, to, hits);
        }
    }

    /** Whether a literal that was found there has the same letter case, too. */
    boolean isExactlyAt(int literal, byte[] data, int start) {
        return pool.isExactlyAt(literal, data, start);
    }

    void writeTo(Packed.Writer writer) {
        pool.writeTo(writer);
        writer.ints(tables.size());
        tables.forEach(table -> table.writeTo(writer));
    }

    private void addTable(List<Integer> literals, int shortest, int width, int stride) {
        if (!literals.isEmpty()) {
            tables.add(new GramTable(pool, literals, shortest, width, stride));
        }
    }
}
