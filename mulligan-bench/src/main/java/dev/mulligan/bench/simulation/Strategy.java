package dev.mulligan.bench.simulation;

import dev.mulligan.core.Patience;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The ways in which a client can make one call. */
enum Strategy {
    /** As the providers' SDKs do: waits that double from 0.5 s to 32 s, less up to a quarter, or as long as is asked. */
    PLAIN_BACKOFF,
    /** The same client, through the proxy's own route with its default rules. */
    THROUGH_PROXY,
    /** No client's retries: the library's policy alone, with as many attempts as it allows of the client's. */
    LIBRARY,
    /** The library with a patience of 2 minutes, which is as long as the longest outage. */
    PATIENT_LIBRARY;

    /** Makes a request or a call, and passes on its answer. */
    interface Endpoint extends Consumer<Consumer<Answer>> {}

    Endpoint around(Service service, int attempts, VirtualTime time, SplittableRandom random) {
        return switch (this) {
            case PLAIN_BACKOFF -> new Backing(service::request, attempts, time, random);
            case THROUGH_PROXY -> new Backing(new SimulatedProxy(service, time, random), attempts, time, random);
            case LIBRARY -> new SimulatedLibrary(service, attempts, Patience.NONE, time, random);
            case PATIENT_LIBRARY ->
                new SimulatedLibrary(service, attempts, new Patience(Duration.ofMinutes(2), true), time, random);
        };
    }

    private record Backing(Endpoint next, int attempts, VirtualTime time, SplittableRandom random) implements Endpoint {
        @Override
        public void accept(Consumer<Answer> caller) {
            // The same object each time, which is how the simulated proxy knows a repeat.
            next.accept(new Consumer<>() {
                private int made;

                @Override
                public void accept(Answer answer) {
                    made++;
                    if (answer.failure().isEmpty() || made == attempts) {
                        caller.accept(answer);
                        return;
                    }
                    long backoff = Math.round(Math.min(500 << (made - 1), 32_000) * (1 - random.nextDouble() / 4));
                    time.after(answer.retryAfter().map(Duration::toMillis).orElse(backoff), () -> next.accept(this));
                }
            });
        }
    }
}
