package dev.mulligan.bench.simulation;

import dev.mulligan.core.Cause;
import dev.mulligan.core.Diagnosis;
import dev.mulligan.core.Evidence;
import java.time.Duration;
import java.util.Optional;

/** What a request comes back with. */
record Answer(Optional<Cause> failure, Optional<Duration> retryAfter) {
    static final Answer OK = new Answer(Optional.empty(), Optional.empty());
    static final Answer OVERLOADED = new Answer(Optional.of(Cause.HTTP_5XX), Optional.empty());

    /** {@code Retry-After} is in whole seconds. */
    static Answer failed(Cause cause, Optional<Duration> wait) {
        return new Answer(
                Optional.of(cause), wait.map(time -> Duration.ofSeconds(Math.max(1, (time.toMillis() + 999) / 1000))));
    }

    Evidence evidence() {
        return Evidence.of(
                Diagnosis.observed(failure.orElseThrow(), "simulated", "").withRetryAfter(retryAfter));
    }
}
