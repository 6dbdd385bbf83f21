package dev.mulligan.core.history;

/**
 * The mean squared error of a series of forecasts, beside that of the plain base rate: the share of the reruns known
 * so far that recovered. 0 is perfect, and always saying one half scores 0.25.
 */
public final class BrierScore {
    private Tally seen = Tally.NONE;
    private Tally known = Tally.NONE;
    private double forecastError;
    private double baseRateError;

    /** Forecasts must come in the order in which they were made. */
    public void add(double chance, boolean recovered) {
        double outcome = recovered ? 1 : 0;
        double baseRate = (known.recovered() + 1.0) / (known.reruns() + 2);
        forecastError += Math.pow(chance - outcome, 2);
        baseRateError += Math.pow(baseRate - outcome, 2);
        seen = seen.plus(Tally.of(recovered));
    }

    /** Tells the base rate of an outcome, at the moment at which the forecaster learns of it too. */
    public void reveal(boolean recovered) {
        known = known.plus(Tally.of(recovered));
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
