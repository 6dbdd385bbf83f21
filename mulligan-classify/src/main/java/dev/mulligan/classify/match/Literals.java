package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    private final List<GramTable> tables = new ArrayList<>();

    private Literals(List<String> texts) {
        // The longer a table's shortest literal, the further it skips and the fewer false alarms it has.
        List<GramTable.Literal> brief = new ArrayList<>();
        List<GramTable.Literal> medium = new ArrayList<>();
        List<GramTable.Literal> lengthy = new ArrayList<>();
        int shortest = MEDIUM;
        for (int i = 0; i < texts.size(); i++) {
            byte[] bytes = texts.get(i).getBytes(UTF_8);
            if (bytes.length == 0) {
                throw new IllegalArgumentException("literal " + i + " is empty");
            }
            shortest = Math.min(shortest, bytes.length);
            (bytes.length < MEDIUM ? brief : bytes.length < LONG ? medium : lengthy)
                    .add(new GramTable.Literal(i, bytes));
        }
        addTable(brief, shortest, 1);
        addTable(medium, 4, 3);
        addTable(lengthy, 7, 5);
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

    private void addTable(List<GramTable.Literal> literals, int width, int stride) {
        if (!literals.isEmpty()) {
            tables.add(new GramTable(literals, width, stride));
        }
    }
}
