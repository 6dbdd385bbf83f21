package dev.mulligan.classify;

import dev.mulligan.core.Cause;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        Verdict chosen = decisive(withoutBystanders(steps));
        List<Verdict> others = new ArrayList<>(steps);
        others.removeIf(other -> other.step == chosen.step);
        return new Verdict(chosen.root, chosen.findings, chosen.step, chosen.ending, others);
    }

    /**
     * A matrix cancels its other jobs when one fails. They still forbid a retry, since a job that ran out of time reads
     * the same, but they do not hide a failure that forbids one too.
     */
    private static List<Verdict> withoutBystanders(List<Verdict> steps) {
        Set<Integer> cancelledJobs = new HashSet<>();
        for (Verdict verdict : steps) {
            if (verdict.cause() == Cause.CANCELLED) {
                cancelledJobs.add(verdict.step.job());
            }
        }
        List<Verdict> rest = new ArrayList<>(steps);
        rest.removeIf(verdict -> cancelledJobs.contains(verdict.step.job()));
        return rest.isEmpty() || decisive(rest).cause().retriedByDefault() ? steps : rest;
    }

    /**
     * The first failure is the cause, and later ones in its job are its consequences. But a step may be allowed to fail,
     * so a retry needs every later failure to be explained by it.
     */
    private static Verdict decisive(List<Verdict> steps) {
        Verdict first = steps.get(0);
        for (Verdict later : steps.subList(1, steps.size())) {
            boolean symptom = later.root != null && later.root.is(Role.SYMPTOM);
            boolean consequence = later.step.job() == first.step.job()
                    && (symptom || first.cause() == Cause.RUNNER_LOST)
                    && !later.blamesCode();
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
