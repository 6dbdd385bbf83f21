package dev.mulligan.core;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** Time that moves only when told to, or when someone sleeps. */
final class ManualClock implements InstantSource, Sleeper {
    final List<Duration> slept = new ArrayList<>();
    private volatile Instant now = Instant.parse("2027-01-01T00:00:00Z");

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public void sleep(Duration duration) {
        slept.add(duration);
        advance(duration);
    }

    synchronized void advance(Duration duration) {
        now = now.plus(duration);
    }
}
