package dev.mulligan.classify.match;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What a scan does with the lines in which it saw a literal. */
public interface LineHandler<T> {
    /**
     * Does the costly part, on any thread and in any order.
     *
     * @param candidates the patterns that could match this text; no other can
     * @return null if the line is of no interest
     */
    @Nullable
    T read(String text, BitSet candidates);

    /** Takes what was read, one at a time and in the order of the log. */
    void accept(T reading, Cursor cursor);
}
