package dev.mulligan.classify;

import dev.mulligan.classify.match.Line;
import java.util.List;

/** The last lines of a step, which tell whether the work went on after an error. */
final class Ending {
    /** Tools follow a fatal error with this many lines of plain advice at most. */
    private static final int MOST_ORDINARY_LINES = 12;

    /** A stack trace, an error page or a dumped object that fills the whole tail is no longer than this. */
    private static final int LONGEST_TRACE = 2000;

    private final List<Line> lines;
    private final RuleBook rules;

    Ending(List<Line> lines, RuleBook rules) {
        this.lines = lines;
        this.rules = rules;
    }

    List<Line> lines() {
        return lines;
    }

    long lastNumber() {
        return lines.isEmpty() ? 0 : lines.get(lines.size() - 1).number();
    }

    /** The number of the line that echoes the step's last command, or 0 if there is none after that line. */
    long lastCommandAfter(long number) {
        for (int i = lines.size() - 1; i >= 0 && lines.get(i).number() > number; i--) {
            if (rules.is(Role.COMMAND, lines.get(i).text())) {
                return lines.get(i).number();
            }
        }
        return 0;
    }

    /** Whether the trace that ends on this line is announced as the result of the error before it. */
    boolean isChained(long number) {
        for (int i = lines.size() - 1; i >= 0; i--) {
            Line line = lines.get(i);
            if (line.number() >= number) {
                continue;
            }
            if (rules.is(Role.CHAIN, line.text())) {
                return true;
            }
            if (!isIndented(line) && !rules.is(Role.SUMMARY, line.text())) {
                return false;
            }
        }
        return false;
    }

    /** Whether a later line finds fault with something that a retry would leave as it is. */
    boolean objectsAfter(long number) {
        return anyBetween(Role.OBJECTION, number, Long.MAX_VALUE);
    }

    private boolean anyBetween(Role role, long after, long before) {
        for (Line line : lines) {
            if (line.number() > after && line.number() < before && rules.is(role, line.text())) {
                return true;
            }
        }
        return false;
    }

    /** Whether the step did more after this line than report its failure. */
    boolean wentOnAfter(long number) {
        return wentOnBetween(number, Long.MAX_VALUE);
    }

    boolean wentOnBetween(long number, long before) {
        if (!lines.isEmpty() && Math.min(lines.get(0).number(), before) - number > LONGEST_TRACE) {
            return true;
        }
        double ordinary = 0;
        long counted = number;
        for (Line line : lines) {
            if (line.number() > counted && line.number() < before && isOrdinary(line.text())) {
                counted = line.number();
                // Indented lines mostly continue the error's own report.
                ordinary += isIndented(line) ? 0.2 : 1;
                if (ordinary > MOST_ORDINARY_LINES) {
                    return true;
                }
            }
        }
        return anyBetween(Role.RECOVERY, number, before);
    }

    private static boolean isIndented(Line line) {
        return Character.isWhitespace(line.text().charAt(0));
    }

    private boolean isOrdinary(String text) {
        return !rules.is(Role.SUMMARY, text) && !rules.is(Role.HINT, text);
    }
}
