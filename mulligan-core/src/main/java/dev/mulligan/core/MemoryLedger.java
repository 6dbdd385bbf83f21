package dev.mulligan.core;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** A ledger for one process. It keeps the latest thousand runs. */
public final class MemoryLedger implements Ledger {
    private static final int RUNS_KEPT = 1000;

    private final Map<String, Circuit> circuits = new ConcurrentHashMap<>();
    private final Map<Route, Pause> pauses = new ConcurrentHashMap<>();
    private final Deque<RunRecord> runs = new ArrayDeque<>();

    @Override
    public Circuit circuit(String route) {
        return circuits.getOrDefault(route, Circuit.HEALTHY);
    }

    @Override
    public synchronized Change<Circuit> updateCircuit(String route, UnaryOperator<Circuit> change) {
        Circuit before = circuit(route);
        Circuit after = change.apply(before);
        circuits.put(route, after);
        return new Change<>(before, after);
    }

    @Override
    public Map<String, Circuit> circuits() {
        return new TreeMap<>(circuits);
    }

    @Override
    public Pause pause(Route route) {
        return pauses.isEmpty() ? Pause.NONE : pauses.getOrDefault(route, Pause.NONE);
    }

    @Override
    public synchronized void updatePause(Route route, UnaryOperator<Pause> change) {
        Pause after = change.apply(pause(route));
        if (after.count() == 0) {
            pauses.remove(route);
        } else {
            pauses.put(route, after);
        }
    }

    @Override
    public Map<Route, Pause> pauses() {
        return Map.copyOf(pauses);
    }

    @Override
    public synchronized void record(RunRecord run) {
        runs.addFirst(run);
        if (runs.size() > RUNS_KEPT) {
            runs.removeLast();
        }
    }

    @Override
    public synchronized List<RunRecord> recentRuns(int most) {
        return runs.stream().limit(most).toList();
    }

    @Override
    public void close() {}
}
