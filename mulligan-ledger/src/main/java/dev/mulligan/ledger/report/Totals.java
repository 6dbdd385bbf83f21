package dev.mulligan.ledger.report;

/**
 * How runs ended. Cancelled ones are left out.
 *
 * @param recovered those among the passed that took a retry
 */
public record Totals(long passed, long recovered, long failed, Retries retries) {
    public static final Totals NONE = new Totals(0, 0, 0, Retries.NONE);

    public long runs() {
        return passed + failed;
    }

    public long passedAtOnce() {
        return passed - recovered;
    }

    public Totals plus(Totals other) {
        return new Totals(
                passed + other.passed, recovered + other.recovered, failed + other.failed, retries.plus(other.retries));
    }
}
