package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/** Finds many literals at once in UTF-8 bytes, ignoring the case of ASCII letters. Thread-safe. */
public final class Literals {
    /** Told of each occurrence once, in no particular order. */
    @FunctionalInterface
    public interface Hits {
        void found(int start, int literal);
    }

    private final List<GramTable> tables = new ArrayList<>();

    private Literals(List<String> literals) {
        // A table skips ahead only as far as its shortest literal allows, so short ones get a table of their own.
        List<GramTable.Literal> brief = new ArrayList<>();
        List<GramTable.Literal> others = new ArrayList<>();
        for (int i = 0; i < literals.size(); i++) {
            byte[] bytes = literals.get(i).getBytes(UTF_8);
            if (bytes.length == 0) {
                throw new IllegalArgumentException("literal " + i + " is empty");
            }
            (bytes.length <= GramTable.GRAM ? brief : others).add(new GramTable.Literal(i, bytes));
        }
        for (List<GramTable.Literal> group : List.of(brief, others)) {
            if (!group.isEmpty()) {
                tables.add(new GramTable(group));
            }
        }
    }

    /** Any literal but the empty one will do; the search is fastest when all have five bytes or more. */
    public static Literals of(List<String> literals) {
        return new Literals(literals);
    }

    /** Reports every literal that lies wholly within {@code data[from, to)}. */
    public void find(byte[] data, int from, int to, Hits hits) {
        for (GramTable table : tables) {
            table.find(data, from, to, hits);
        }
    }
}
