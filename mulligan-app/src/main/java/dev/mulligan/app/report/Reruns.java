package dev.mulligan.app.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.mulligan.app.html.Steps;
import dev.mulligan.core.Cause;
import dev.mulligan.ledger.jobs.JobFailure;
import dev.mulligan.ledger.jobs.JobFailure.Outcome;
import dev.mulligan.ledger.jobs.JobHistory;
import dev.mulligan.ledger.report.Retries;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The period's CI jobs that failed and were rerun, by the gate or by a person. */
final class Reruns {
    private final Map<String, List<JobFailure>> byProject = new TreeMap<>();
    private final Map<Integer, Retries> bySteps = new HashMap<>();

    Reruns(JobHistory history, Steps period) {
        for (String repo : history.repos()) {
            for (JobFailure failure : history.failures(repo)) {
                if (failure.outcome() != Outcome.NOT_RERUN
                        && !failure.failedAt().isBefore(period.from())) {
                    byProject
                            .computeIfAbsent(project(repo), name -> new ArrayList<>())
                            .add(failure);
                    // The CI server's clock may be ahead of this one.
                    int step = Math.min(period.indexOf(failure.failedAt()), period.count() - 1);
                    bySteps.merge(step, asRetry(failure), Retries::plus);
                }
            }
        }
    }

    Set<String> projects() {
        return byProject.keySet();
    }

    Retries inStep(int step) {
        return bySteps.getOrDefault(step, Retries.NONE);
    }

    List<RetryRow> rows() {
        List<RetryRow> rows = new ArrayList<>();
        byProject.forEach((project, failures) -> {
            Map<Cause, Retries> byCause = new EnumMap<>(Cause.class);
            failures.forEach(failure -> byCause.merge(failure.cause(), asRetry(failure), Retries::plus));
            byCause.forEach((cause, retries) -> rows.add(new RetryRow(project, true, cause, retries)));
        });
        return rows;
    }

    List<RecurringJob> recurring() {
        List<RecurringJob> jobs = new ArrayList<>();
        byProject.forEach((project, failures) -> failures.stream()
                .filter(failure -> failure.outcome() == Outcome.RECURRED)
                .collect(groupingBy(JobFailure::kind, LinkedHashMap::new, toList()))
                .forEach((kind, recurred) -> jobs.add(new RecurringJob(project, recurred))));
        return jobs;
    }

    /** A rerun's own time is not on record, so that of the failure before it stands in. */
    private static Retries asRetry(JobFailure failure) {
        return failure.outcome() == Outcome.RECOVERED
                ? new Retries(1, 0, Duration.ZERO)
                : new Retries(0, 1, failure.duration());
    }

    /** The {@code owner/name} that follows the server. */
    private static String project(String repo) {
        return repo.substring(repo.lastIndexOf('/', repo.lastIndexOf('/') - 1) + 1);
    }
}
