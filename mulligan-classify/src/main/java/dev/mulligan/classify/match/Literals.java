package dev.mulligan.classify.match;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds many literals at once in UTF-8 bytes. Thread-safe. */
public final class Literals {
    /** Told of each occurrence once, in no particular order. */
    @FunctionalInterface
    public interface Hits {
        void found(int start, int literal);
    }

    private final LiteralPool pool;
    /** A literal is in the first that can find it. The earlier a table, the further it skips. */
    private final List<GramTable> tables = new ArrayList<>();

    Literals() {
        pool = new LiteralPool();
        tables.add(new GramTable(new Sampling(6, 6, false)));
        tables.add(new GramTable(new Sampling(4, 3, true)));
    }

    Literals(Packed packed) {
        pool = new LiteralPool(packed);
        for (int left = packed.ints()[0]; left > 0; left--) {
            tables.add(new GramTable(packed));
        }
    }

    /** Those of another, and then more. Letter case counts in those whose place in the list is in {@code exact}. */
    Literals(Literals earlier, List<String> more, BitSet exact) {
        pool = earlier.pool.plus(more, exact);
        List<Integer> left = new ArrayList<>();
        for (int literal = earlier.pool.size(); literal < pool.size(); literal++) {
            left.add(literal);
        }
        for (int i = 0; i < earlier.tables.size() || !left.isEmpty(); i++) {
            GramTable table = i < earlier.tables.size()
                    ? earlier.tables.get(i)
                    : new GramTable(new Sampling(shortest(left), 1, false));
            List<Integer> taken = new ArrayList<>();
            List<Integer> shorter = new ArrayList<>();
            for (int literal : left) {
                (table.sampling.finds(pool.length(literal)) ? taken : shorter).add(literal);
            }
            tables.add(taken.isEmpty() ? table : new GramTable(table, pool, taken));
            left = shorter;
        }
    }

    /**
     * Ignores the case of ASCII letters. Any literal but the empty one will do; one of under four bytes makes the search
     * take twice as long.
     */
    public static Literals of(List<String> literals) {
        return new Literals(new Literals(), literals, new BitSet());
    }

    /** Reports every literal that lies wholly within {@code data[from, to)}. */
    public void find(byte[] data, int from, int to, Hits hits) {
        for (GramTable table : tables) {
            table.find(pool, data, from, to, hits);
        }
    }

    int length(int literal) {
        return pool.length(literal);
    }

    void writeTo(Packed.Writer writer) {
        pool.writeTo(writer);
        writer.ints(tables.size());
        tables.forEach(table -> table.writeTo(writer));
    }

    private int shortest(List<Integer> literals) {
        int shortest = Integer.MAX_VALUE;
        for (int literal : literals) {
            shortest = Math.min(shortest, pool.length(literal));
        }
        return shortest;
    }
}
