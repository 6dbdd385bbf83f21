package dev.mulligan.core;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What Mulligan remembers. Every process that uses one ledger shares its circuits and pauses. Implementations are safe
 * for many threads, and throw {@link LedgerException} when their store fails.
 */
public interface Ledger extends AutoCloseable {
    /** A value before and after one atomic update. */
    record Change<T>(T before, T after) {}

    Circuit circuit(String route);

    /** Applies {@code change}, a pure function, with no other writer in between. */
    Change<Circuit> updateCircuit(String route, UnaryOperator<Circuit> change);

    /** Every route that has been in trouble lately, by name. */
    Map<String, Circuit> circuits();

    Pause pause(Route route);

    void updatePause(Route route, UnaryOperator<Pause> change);

    Map<Route, Pause> pauses();

    void record(RunRecord run);

    /** The latest runs, newest first. */
    List<RunRecord> recentRuns(int most);

    @Override
    void close();
}
