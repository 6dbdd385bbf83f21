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

    /**
     * The verdict on a job in which several steps failed. The first failure is the cause and later ones its
     * consequences. But a step may be allowed to fail, so a retry needs every later failure to be explained by it.
     */
    static Verdict onJob(List<Verdict> steps) {
        List<Verdict> others = new ArrayList<>(steps);
        Verdict chosen = others.remove(decisive(steps));
        return new Verdict(chosen.root, chosen.findings, chosen.step, chosen.ending, others);
    }

    private static int decisive(List<Verdict> steps) {
        Verdict first = steps.get(0);
        for (int i = 1; i < steps.size(); i++) {
            Verdict later = steps.get(i);
            boolean symptom = later.root != null && later.root.is(Role.SYMPTOM);
            boolean consequence = (symptom || first.cause() == Cause.RUNNER_LOST) && !later.blamesCode();
            if (later.cause().retriedByDefault() || consequence) {
                continue;
            }
            if (first.cause().retriedByDefault() || (first.root == null && later.root != null)) {
                return i;
            }
        }
        return 0;
    }
}
