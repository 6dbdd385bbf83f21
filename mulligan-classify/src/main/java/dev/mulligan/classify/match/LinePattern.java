package dev.mulligan.classify.match;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regex to be looked for in single lines. */
public abstract sealed class LinePattern {
    private final String regex;

    private LinePattern(String regex) {
        this.regex = regex;
    }

    /** One of the program's own, in the JDK's syntax. It is compiled when a line first needs it. */
    public static LinePattern trusted(String regex) {
        return new Trusted(regex);
    }

    /**
     * A user's, in RE2's syntax, which is matched in linear time.
     *
     * @throws IllegalArgumentException with a message for that user
     */
    public static LinePattern untrusted(String regex) {
        return new Untrusted(regex);
    }

    public String regex() {
        return regex;
    }

    /** Where the first match starts, or -1. */
    public abstract int indexIn(String line);

    /** Patterns of which one matches wherever this one does. A small regex is quicker to compile and to try. */
    abstract List<Piece> pieces();

    /**
     * A pattern and what a line must hold for it to match.
     *
     * @param literals one of these; if one is empty, any line could match
     */
    record Piece(LinePattern pattern, List<String> literals, boolean mayIgnoreCase) {}

    private static final class Trusted extends LinePattern {
        private volatile @Nullable Pattern compiled;

        Trusted(String regex) {
            super(regex);
        }

        @Override
        List<Piece> pieces() {
            List<Piece> pieces = new ArrayList<>();
            for (RegexOutline.Branch branch : RegexOutline.branches(regex())) {
                pieces.add(new Piece(new Trusted(branch.regex()), branch.literals(), branch.mayIgnoreCase()));
            }
            return pieces;
        }

        @Override
        public int indexIn(String line) {
            Pattern pattern = compiled;
            if (pattern == null) {
                pattern = Pattern.compile(regex());
                compiled = pattern;
            }
            Matcher matcher = pattern.matcher(line);
            return matcher.find() ? matcher.start() : -1;
        }
    }

    private static final class Untrusted extends LinePattern {
        private final com.google.re2j.Pattern compiled;

        Untrusted(String regex) {
            super(regex);
            Hazards.refuse(regex);
            try {
                compiled = com.google.re2j.Pattern.compile(regex);
            } catch (com.google.re2j.PatternSyntaxException e) {
                throw new IllegalArgumentException(
                        "the pattern is not valid RE2 syntax: " + e.getDescription() + " at `" + e.getPattern() + "`",
                        e);
            }
        }

        @Override
        List<Piece> pieces() {
            return List.of(new Piece(this, RegexOutline.of(regex()).literals(), true));
        }

        @Override
        public int indexIn(String line) {
            com.google.re2j.Matcher matcher = compiled.matcher(line);
            return matcher.find() ? matcher.start() : -1;
        }
    }
}
