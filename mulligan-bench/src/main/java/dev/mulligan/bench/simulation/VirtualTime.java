package dev.mulligan.bench.simulation;

import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/** A clock that jumps from one scheduled event to the next. */
final class VirtualTime implements InstantSource {
    private record Event(long at, long order, Runnable action) {}

    private final Queue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::order));
    private long now;
    private long scheduled;

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(now);
    }

    void after(long millis, Runnable action) {
        events.add(new Event(now + millis, scheduled++, action));
    }

    void runOut() {
        while (!events.isEmpty()) {
            Event next = events.remove();
            now = next.at();
            next.action().run();
        }
    }
}
