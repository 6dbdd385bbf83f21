package dev.mulligan.core;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Waits. Tests and simulations pass one that only moves their clock. */
@FunctionalInterface
public interface Sleeper {
    Sleeper SYSTEM = duration -> TimeUnit.NANOSECONDS.sleep(duration.toNanos());

    void sleep(Duration duration) throws InterruptedException;
}
