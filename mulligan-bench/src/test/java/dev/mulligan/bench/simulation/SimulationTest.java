package dev.mulligan.bench.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulationTest {
    @ParameterizedTest
    @CsvSource({"THROUGH_PROXY, 3, 1", "THROUGH_PROXY, 3, 300", "THROUGH_PROXY, 11, 30", "PATIENT_LIBRARY, 3, 30"})
    void wastesAtMostHalfOfWhatPlainBackoffDoesAndSucceedsAsOften(Strategy strategy, int attempts, int clients) {
        Simulation.Tally plain = new Simulation.Tally();
        Simulation.Tally ours = new Simulation.Tally();
        for (Scenario scenario : Scenario.values()) {
            for (int seed = 1; seed <= Math.max(1, 60 / clients); seed++) {
                plain.add(Simulation.run(scenario, clients, Strategy.PLAIN_BACKOFF, attempts, seed));
                ours.add(Simulation.run(scenario, clients, strategy, attempts, seed));
            }
        }
        assertThat(ours.wasted).isBetween(1L, plain.wasted / 2);
        assertThat(ours.successPercent()).isGreaterThan(plain.successPercent() - 1);
    }
}
