package dev.mulligan.classify.match;

import static dev.mulligan.classify.match.LiteralSets.better;
import static dev.mulligan.classify.match.LiteralSets.joined;
import static dev.mulligan.classify.match.LiteralSets.worthJoining;

import java.util.ArrayList;
import java.util.List;

/**
 * Reads a regex just far enough to learn which literals a match must contain and how large its automaton is. Whatever
 * it does not understand counts as "any text", which can cost speed but never a match.
 */
final class RegexOutline {
    private static final String IGNORE_CASE = "(?i)";
    private static final List<String> EMPTY = List.of("");
    private static final List<String> DIGITS = List.of("0", "1", "2", "3", "4", "5", "6", "7", "8", "9");

    /**
     * @param literals every match contains one of these, letter case aside; holds "" when nothing is known
     * @param exact whether every match is one of them, so that they can be joined to their neighbours
     * @param size the number of atoms once counted repeats are written out
     */
    record Part(List<String> literals, boolean exact, double size) {
        static final Part ANY = new Part(EMPTY, false, 1);
        static final Part NOTHING = new Part(EMPTY, true, 1);
    }

    /** One way for a regex to match, as a regex of its own. */
    record Branch(String regex, List<String> literals, boolean mayIgnoreCase) {}

    private final String regex;
    private final char[] chars;
    private int at;
    private boolean tied;

    private RegexOutline(String regex) {
        this.regex = regex;
        this.chars = regex.toCharArray();
    }

    static Part of(String regex) {
        return new RegexOutline(regex).alternatives();
    }

    /** The regex cut at each {@code |} outside its groups, unless flags or back-references tie the pieces together. */
    static List<Branch> branches(String regex) {
        String flags = regex.startsWith(IGNORE_CASE) ? IGNORE_CASE : "";
        RegexOutline outline = new RegexOutline(regex);
        outline.at = flags.length();
        List<Branch> branches = new ArrayList<>();
        do {
            int start = outline.at;
            List<String> literals = outline.sequence().literals();
            branches.add(new Branch(
                    flags.concat(regex.substring(start, outline.at)), literals, outline.tied || !flags.isEmpty()));
        } while (outline.take('|'));
        return outline.tied ? List.of(new Branch(regex, of(regex).literals(), true)) : branches;
    }

    private Part alternatives() {
        List<String> literals = new ArrayList<>();
        boolean exact = true;
        double size = 0;
        do {
            Part part = sequence();
            literals.addAll(part.literals());
            exact &= part.exact();
            size += part.size();
        } while (take('|'));
        return new Part(literals, exact, size);
    }

    private Part sequence() {
        List<String> best = EMPTY;
        List<String> run = EMPTY;
        boolean exact = true;
        double size = 0;
        while (at < chars.length && chars[at] != '|' && chars[at] != ')') {
            boolean digit = regex.startsWith("\\d", at);
            Part atom = atom();
            List<String> openings = isOneOf("?*{") ? EMPTY : digit ? DIGITS : atom.exact() ? atom.literals() : EMPTY;
            Part part = repeated(atom);
            size += part.size();
            if (part.exact() && worthJoining(run, part.literals())) {
                run = joined(run, part.literals());
            } else {
                exact = false;
                run = !part.exact() && worthJoining(run, openings) ? joined(run, openings) : run;
                best = better(better(best, run), part.literals());
                run = part.exact() ? part.literals() : digit ? EMPTY : openings;
            }
        }
        return new Part(exact ? run : better(best, run), exact, size);
    }

    private Part atom() {
        int start = at;
        while (at < chars.length && isPlain(chars[at])) {
            at++;
        }
        if (at > start) {
            if (at - start > 1 && isOneOf("?*+{")) {
                at--;
            }
            return new Part(List.of(regex.substring(start, at)), true, at - start);
        }
        return switch (chars[at++]) {
            case '(' -> group();
            case '[' -> characterClass();
            case '\\' -> escape();
            case '^' -> new Part(List.of(LiteralSets.LINE_START), true, 1);
            case '$' -> new Part(List.of(LiteralSets.LINE_END), true, 1);
            default -> Part.ANY;
        };
    }

    private Part group() {
        boolean lookaround = false;
        if (take('?')) {
            lookaround = regex.startsWith("<=", at) || regex.startsWith("<!", at) || take('=') || take('!');
            tied |= !lookaround && !regex.startsWith(":", at);
            while (!lookaround && at < chars.length && chars[at] != ')' && !take(':') && !take('>')) {
                at++;
            }
        }
        Part inside = alternatives();
        take(')');
        return lookaround ? Part.NOTHING : inside;
    }

    private Part characterClass() {
        if (regex.startsWith("1-9]", at)) {
            at += "1-9]".length();
            return new Part(DIGITS.subList(1, DIGITS.size()), true, 1);
        }
        List<String> members = new ArrayList<>();
        boolean listed = !take('^');
        for (int first = at; at < chars.length && (at == first || chars[at] != ']'); ) {
            char c = chars[at++];
            if (c == '[' && take(':')) {
                skipPast(":]");
            }
            Part member = c == '\\' ? escape() : new Part(List.of(String.valueOf(c)), !hasCase(c), 1);
            boolean range = c == '-' && at - 1 > first && !regex.startsWith("]", at);
            listed &= member.exact() && !range && c != '[';
            members.addAll(member.literals());
        }
        take(']');
        return listed && !members.isEmpty() ? new Part(members, true, 1) : Part.ANY;
    }

    private Part escape() {
        char c = at < chars.length ? chars[at++] : '\\';
        if (c == 'b' || c == 'B') {
            return Part.NOTHING;
        }
        if (c == 't' || (c < 128 && !Character.isLetterOrDigit(c))) {
            return new Part(List.of(c == 't' ? "\t" : String.valueOf(c)), true, 1);
        }
        tied |= Character.isDigit(c);
        if (c == 'Q') {
            skipPast("\\E");
        } else if ("xpP".indexOf(c) >= 0 && take('{')) {
            skipPast("}");
        } else if ("xpPuc".indexOf(c) >= 0 || Character.isDigit(c)) {
            while (at < chars.length && Character.isLetterOrDigit(chars[at])) {
                at++;
            }
        }
        return Part.ANY;
    }

    private Part repeated(Part part) {
        if (!isOneOf("?*+{")) {
            return part;
        }
        char kind = chars[at++];
        boolean optional = kind == '?' || kind == '*' || (kind == '{' && regex.startsWith("0", at));
        double times = 0;
        for (; kind == '{' && at < chars.length && (chars[at] == ',' || Character.isDigit(chars[at])); at++) {
            boolean upperBoundFollows = chars[at] == ',' && !regex.startsWith(",}", at);
            times = upperBoundFollows ? 0 : chars[at] == ',' ? times : times * 10 + chars[at] - '0';
        }
        take(kind == '{' ? '}' : '+');
        take('?');
        if (kind == '?' && part.exact()) {
            List<String> literals = new ArrayList<>(part.literals());
            literals.add("");
            return new Part(literals, true, part.size());
        }
        return new Part(optional ? EMPTY : part.literals(), false, part.size() * Math.max(times, 1));
    }

    private static boolean isPlain(char c) {
        return switch (c) {
            case '\\', '.', '[', '(', ')', '|', '?', '*', '+', '{', '^', '$' -> false;
            default -> !hasCase(c);
        };
    }

    /** Whether its other case, or its other half, is out of reach of a search that folds ASCII bytes. */
    private static boolean hasCase(char c) {
        return c >= 128 && (Character.isLetter(c) || Character.isSurrogate(c));
    }

    private boolean isOneOf(String symbols) {
        return at < chars.length && symbols.indexOf(chars[at]) >= 0;
    }

    private boolean take(char c) {
        boolean next = at < chars.length && chars[at] == c;
        at += next ? 1 : 0;
        return next;
    }

    private void skipPast(String end) {
        int found = regex.indexOf(end, at);
        at = found < 0 ? chars.length : found + end.length();
    }
}
