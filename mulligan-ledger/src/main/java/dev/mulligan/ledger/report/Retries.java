package dev.mulligan.ledger.report;

import java.time.Duration;

/**
 * What came of trying again. A retry paid off if its run passed in the end, and was wasted if it failed and the run
 * never passed.
 *
 * @param wastedTime that of the wasted retries and of the waits before them
 */
public record Retries(long paidOff, long wasted, Duration wastedTime) {
    public static final Retries NONE = new Retries(0, 0, Duration.ZERO);

    public long total() {
        return paidOff + wasted;
    }

    public Retries plus(Retries other) {
        return new Retries(paidOff + other.paidOff, wasted + other.wasted, wastedTime.plus(other.wastedTime));
    }
}
