package dev.mulligan.classify;

import dev.mulligan.core.Cause;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one step shows.
 *
 * @param root the finding that gives the cause; null when that is unknown
 * @param findings all that were weighed, in the order of the log
 * @param others the verdicts on the job's other failed steps
 */
record Verdict(@Nullable Finding root, List<Finding> findings, Step step, Ending ending, List<Verdict> others) {
    Verdict(@Nullable Finding root, List<Finding> findings, Step step, Ending ending) {
        this(root, findings, step, ending, List.of());
    }

    Cause cause() {
        return root == null ? Cause.UNKNOWN : root.cause();
    }

    boolean blamesCode() {
        return root != null && root.blamesCode();
    }

    /** The verdict on a log in which several steps failed, of one job or of several. */
    static Verdict onRun(List<Verdict> steps) {
        Verdict chosen = steps.get(0);
        for (int from = 0, to = 0; from < steps.size(); from = to) {
            while (to < steps.size()
                    && steps.get(to).step.job() == steps.get(from).step.job()) {
                to++;
            }
            Verdict onJob = decisive(steps.subList(from, to));
            chosen = from == 0 || onJob.weight() > chosen.weight() ? onJob : chosen;
        }
        List<Verdict> others = new ArrayList<>();
        for (Verdict verdict : steps) {
            if (verdict.step != chosen.step) {
                others.add(verdict);
            }
        }
        return new Verdict(chosen.root, chosen.findings, chosen.step, chosen.ending, others);
    }

    /**
     * Among jobs. A matrix cancels the others when one fails, so a cancellation explains least. It still forbids a
     * retry, since a job that ran out of time reads the same.
     */
    private int weight() {
        return switch (cause()) {
            case CANCELLED -> 1;
            case UNKNOWN -> 2;
            default -> cause().retriedByDefault() ? 0 : 3;
        };
    }

    /**
     * In one job, the first failure is the cause and later ones its consequences. But a step may be allowed to fail, so
     * a retry needs every later failure to be explained by it.
     */
    private static Verdict decisive(List<Verdict> steps) {
        Verdict first = steps.get(0);
        for (Verdict later : steps.subList(1, steps.size())) {
            boolean symptom = later.root != null && later.root.is(Role.SYMPTOM);
            boolean consequence = (symptom || first.cause() == Cause.RUNNER_LOST) && !later.blamesCode();
            if (later.cause().retriedByDefault() || consequence) {
                continue;
            }
            if (first.cause().retriedByDefault() || (first.root == null && later.root != null)) {
                return later;
            }
        }
        return first;
    }
}
