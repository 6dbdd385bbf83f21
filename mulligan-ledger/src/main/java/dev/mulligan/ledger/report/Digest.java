package dev.mulligan.ledger.report;

import dev.mulligan.ledger.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The runs of a period, summed up by step, by route and by failure. A run belongs to the step in which it started. */
public final class Digest {
    private static final int MOST_READERS = 4;

    private final List<Totals> steps;
    private final Map<Burn.Identity, Burn> burns = new HashMap<>();
    private final Map<RouteCause, Retries> retries = new HashMap<>();
    private final List<Slice> withFailures = new ArrayList<>();

    private Digest(int stepCount) {
        steps = new ArrayList<>(Collections.nCopies(stepCount, Totals.NONE));
    }

    /** Reads the steps between these edges. A connection sums on one core, so a large period is shared among several. */
    public static Digest read(List<Instant> edges, Database database) {
        Digest digest = new Digest(edges.size() - 1);
        Queue<Slice> slices = new ConcurrentLinkedQueue<>(Slice.between(edges, database));
        int fullSlices = slices.size() - digest.steps.size();
        int readers = Math.min(
                Runtime.getRuntime().availableProcessors(), Math.min(MOST_READERS, 1 + Math.max(0, fullSlices)));
        IntStream.range(0, readers).parallel().forEach(reader -> {
            if (reader == 0) {
                digest.drain(slices, database);
            } else {
                database.another().ifPresent(another -> {
                    try (another) {
                        digest.drain(slices, another);
                    }
                });
            }
        });
        return digest;
    }

    public List<Totals> steps() {
        return Collections.unmodifiableList(steps);
    }

    public Collection<Burn> burns() {
        return Collections.unmodifiableCollection(burns.values());
    }

    /** A retry that paid off stands under the cause that it got past, and a wasted one under its own. */
    public Map<RouteCause, Retries> retries() {
        return Collections.unmodifiableMap(retries);
    }

    /** The latest first. */
    Stream<Slice> slicesWithFailures() {
        return withFailures.stream().sorted(Comparator.comparing(Slice::from).reversed());
    }

    private void drain(Queue<Slice> slices, Database database) {
        SliceReader reader = new SliceReader(database);
        for (Slice slice = slices.poll(); slice != null; slice = slices.poll()) {
            add(reader.read(slice));
        }
    }

    private synchronized void add(SliceReader.Sums sums) {
        Totals totals = steps.get(sums.slice().step()).plus(sums.runs());
        for (SliceReader.Failures failures : sums.failures()) {
            totals = totals.plus(failures.totals());
            retries.merge(failures.where(), failures.totals().retries(), Retries::plus);
            failures.burn().ifPresent(burn -> burns.merge(burn.identity(), burn, Burn::plus));
        }
        steps.set(sums.slice().step(), totals);
        if (!sums.failures().isEmpty()) {
            withFailures.add(sums.slice());
        }
    }
}
