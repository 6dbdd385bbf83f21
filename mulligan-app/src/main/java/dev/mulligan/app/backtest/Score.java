package dev.mulligan.app.backtest;

import java.time.Duration;

/** How one way of deciding did on the failures whose outcome is known. */
final class Score {
    private int recovered;
    private int wasted;
    private int missed;
    private Duration spent = Duration.ZERO;
    private Duration spentInVain = Duration.ZERO;

    void reran(boolean helped, Duration cost) {
        spent = spent.plus(cost);
        if (helped) {
            recovered++;
        } else {
            wasted++;
            spentInVain = spentInVain.plus(cost);
        }
    }

    void missedARecovery() {
        missed++;
    }

    int reruns() {
        return recovered + wasted;
    }

    int recovered() {
        return recovered;
    }

    int wasted() {
        return wasted;
    }

    int missed() {
        return missed;
    }

    double minutes() {
        return minutes(spent);
    }

    double wastedMinutes() {
        return minutes(spentInVain);
    }

    /** To a tenth. */
    private static double minutes(Duration time) {
        return (double) Math.round((double) time.toSeconds() / 6) / 10;
    }
}
