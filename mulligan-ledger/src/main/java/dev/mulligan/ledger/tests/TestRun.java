package dev.mulligan.ledger.tests;

import java.util.List;

/**
 * One run of a project's tests, which may have written many reports.
 *
 * @param reports the digests of those reports
 * @param tests all that ran, whether they passed or failed
 * @param millis the time that they took in all
 */
public record TestRun(Keys reports, Keys tests, List<TestFailure> failures, long millis) {
    public static TestRun merge(List<TestRun> parts) {
        return new TestRun(
                Keys.of(parts.stream().flatMapToLong(part -> part.reports.stream())),
                Keys.of(parts.stream().flatMapToLong(part -> part.tests.stream())),
                parts.stream().flatMap(part -> part.failures.stream()).toList(),
                parts.stream().mapToLong(TestRun::millis).sum());
    }

    /** The failures that stood when the run ended. */
    public List<TestFailure> standingFailures() {
        return failures.stream().filter(failure -> !failure.recovered()).toList();
    }

    Keys failedTests() {
        return Keys.of(
                standingFailures().stream().mapToLong(failure -> failure.test().key()));
    }
}
