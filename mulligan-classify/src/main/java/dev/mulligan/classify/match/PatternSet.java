package dev.mulligan.classify.match;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Looks for many regexes in the lines of a log. A regex is tried only on lines that hold one of its literals, and sees
 * them without colour codes and timestamps. Only LF ends a line, but what a CR redraws is matched apart. Thread-safe.
 */
public final class PatternSet {
    /** Told of each match, on the calling thread, in the order of the lines and then of the regexes. */
    @FunctionalInterface
    public interface Listener {
        /** The line's number counts from 1. Of a very long line, the text is the part around the match. */
        void matched(long line, String text, int regex);
    }

    private record Matches(String text, BitSet regexes) {}

    private final Prefilter prefilter;

    private PatternSet(List<String> regexes) {
        List<LinePattern> patterns = new ArrayList<>();
        for (String regex : regexes) {
            patterns.add(LinePattern.trusted(regex));
        }
        prefilter = new Prefilter(new PatternIndex(patterns));
    }

    /** The program's own regexes, in the JDK's syntax; start one with {@code (?i)} to ignore case. */
    public static PatternSet of(List<String> regexes) {
        return new PatternSet(regexes);
    }

    /** Reads the stream to its end, in bounded memory, and leaves it open. */
    public void scan(InputStream log, Listener listener) throws IOException {
        prefilter.scan(log, new Teller(listener));
    }

    public void scan(String text, Listener listener) {
        prefilter.scan(text, new Teller(listener));
    }

    private static final class Teller implements LineHandler<Matches> {
        private final Listener listener;

        Teller(Listener listener) {
            this.listener = listener;
        }

        @Override
        public Matches read(String text, BitSet matched) {
            return new Matches(text, matched);
        }

        @Override
        public void accept(Matches matches, Cursor cursor) {
            BitSet regexes = matches.regexes();
            for (int i = regexes.nextSetBit(0); i >= 0; i = regexes.nextSetBit(i + 1)) {
                listener.matched(cursor.line(), matches.text(), i);
            }
        }
    }
}
