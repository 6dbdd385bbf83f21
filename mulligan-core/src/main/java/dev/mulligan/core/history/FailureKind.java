package dev.mulligan.core.history;

import java.util.List;

/**
 * Where a failure belongs in one repository's history.
 *
 * @param signature equal for failures of the same kind; empty when nobody knows why the job failed
 */
public record FailureKind(String workflow, String job, String signature) {
    /** From the whole repository down to this very failure. */
    List<List<String>> scopes() {
        return List.of(List.of(), List.of(workflow), jobScope(), List.of(workflow, job, signature));
    }

    List<String> jobScope() {
        return List.of(workflow, job);
    }
}
