package dev.mulligan.ledger.tests;

/**
 * One failure of one test.
 *
 * @param signature equal for failures that happened the same way
 * @param recovered whether the test runner itself tried the test again, and it passed
 */
public record TestFailure(TestName test, long signature, String message, long millis, boolean recovered) {
    /** A test, and a way in which it fails. */
    public record Way(long test, long signature) {}

    public Way way() {
        return new Way(test.key(), signature);
    }

    public TestFailure asRecovered() {
        return new TestFailure(test, signature, message, millis, true);
    }
}
