package dev.mulligan.classify;

import dev.mulligan.classify.match.Line;
import dev.mulligan.core.Cause;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where to point when no rule names the error: at what the step said last. */
final class LastWords {
    private static final int SEARCHED = 40;
    private static final Rule LAST_OUTPUT = new Rule("last-output", Cause.UNKNOWN, Role.HINT, List.of(), List.of());

    private LastWords() {}

    /** The last line that sounds like a problem, the last other one, and where the trouble began. */
    static List<Finding> of(Verdict verdict, long before, List<Finding> chosen, RuleBook rules) {
        List<Line> lines = verdict.ending().lines();
        List<Finding> hints = new ArrayList<>();
        List<Finding> others = new ArrayList<>();
        for (int i = lines.size() - 1; i >= 0 && hints.size() + others.size() < SEARCHED; i--) {
            Line line = lines.get(i);
            if (line.number() < before && rules.is(Role.COMMAND, line.text())) {
                break;
            }
            if (line.number() < before && !Finding.anyOnLine(chosen, line.number()) && isTelling(line.text(), rules)) {
                Rule hint = rules.answer(Role.HINT, line.text());
                Finding finding = new Finding(
                        line.number(),
                        line.text(),
                        hint == null ? LAST_OUTPUT : hint,
                        verdict.step().tail());
                (hint == null ? others : hints).add(finding);
            }
        }
        if (hints.isEmpty()) {
            return others.isEmpty() ? others : List.of(others.get(0), others.get(Math.min(2, others.size() - 1)));
        }
        Finding earliest = hints.get(hints.size() - 1);
        return List.of(hints.get(0), others.isEmpty() ? earliest : others.get(0), earliest);
    }

    /** For output that says no more than "BUILD FAILED". */
    static @Nullable Finding summary(Verdict verdict, RuleBook rules) {
        if (verdict.step().announcement() != null) {
            return null;
        }
        List<Line> lines = verdict.ending().lines();
        for (int i = lines.size() - 1; i >= 0; i--) {
            Line line = lines.get(i);
            if (SafeText.isProse(line.text()) && !rules.is(Role.NOISE, line.text())) {
                return new Finding(
                        line.number(), line.text(), LAST_OUTPUT, verdict.step().tail());
            }
        }
        return null;
    }

    static boolean isTelling(String text, RuleBook rules) {
        return SafeText.isProse(text) && !rules.is(Role.SUMMARY, text) && !rules.is(Role.NOISE, text);
    }
}
