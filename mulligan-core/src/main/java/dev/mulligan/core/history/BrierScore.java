package dev.mulligan.core.history;

/**
 * The mean squared error of a series of forecasts, beside that of the plain base rate: the share of all earlier reruns
 * that recovered. 0 is perfect, and always saying one half scores 0.25.
 */
public final class BrierScore {
    private Tally seen = Tally.NONE;
    private double forecastError;
    private double baseRateError;

    /** Forecasts must come in the order in which they were made. */
    public void add(double chance, boolean recovered) {
        double outcome = recovered ? 1 : 0;
        double baseRate = (seen.recovered() + 1.0) / (seen.reruns() + 2);
        forecastError += Math.pow(chance - outcome, 2);
        baseRateError += Math.pow(baseRate - outcome, 2);
        seen = seen.plus(Tally.of(recovered));
    }

    public Tally seen() {
        return seen;
    }

    public double ofForecasts() {
        return forecastError / seen.reruns();
    }

    public double ofBaseRate() {
        return baseRateError / seen.reruns();
    }
}
