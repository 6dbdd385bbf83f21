package dev.mulligan.bench.simulation;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Each strategy meets the same calls and the same faults. A wasted call is a request that reached the service and
 * failed. The argument is the seed.
 */
public final class Simulation {
    private static final List<Integer> CLIENTS = List.of(1, 10, 100, 1000);
    /** Small crowds are run more often, so that each row rests on as many calls and weighs the same in the total. */
    private static final int CLIENT_RUNS = 2000;

    /** The sums over some runs. */
    static final class Tally {
        long calls;
        long succeeded;
        long wasted;
        long successMillis;

        void add(Tally other) {
            calls += other.calls;
            succeeded += other.succeeded;
            wasted += other.wasted;
            successMillis += other.successMillis;
        }

        double successPercent() {
            return 100.0 * succeeded / calls;
        }

        String row() {
            return String.format(
                    Locale.ROOT, " | %8d %6.2f%% %5.1fs", wasted, successPercent(), successMillis / 1000.0 / succeeded);
        }
    }

    private Simulation() {}

    public static void main(String[] arguments) {
        long seed = arguments.length > 0 ? Long.parseLong(arguments[0]) : 1;
        for (int attempts : List.of(3, 11)) {
            System.out.printf(
                    "%nClients that make %d attempts: wasted calls, success, mean time to a success%n%-16s",
                    attempts, "");
            Stream.of(Strategy.values()).forEach(strategy -> System.out.printf(" | %23s", strategy));
            Map<Strategy, Tally> totals = new EnumMap<>(Strategy.class);
            for (Scenario scenario : Scenario.values()) {
                for (int clients : CLIENTS) {
                    System.out.printf("%n%-11s %4d", scenario, clients);
                    for (Strategy strategy : Strategy.values()) {
                        Tally row = new Tally();
                        for (int run = 0; run < CLIENT_RUNS / clients; run++) {
                            row.add(run(scenario, clients, strategy, attempts, seed * CLIENT_RUNS + run));
                        }
                        totals.computeIfAbsent(strategy, unused -> new Tally()).add(row);
                        System.out.print(row.row());
                    }
                }
            }
            System.out.printf(
                    "%n%-16s%s%n",
                    "all", totals.values().stream().map(Tally::row).collect(Collectors.joining()));
        }
    }

    static Tally run(Scenario scenario, int clients, Strategy strategy, int attempts, long seed) {
        VirtualTime time = new VirtualTime();
        Service service = new Service(scenario, clients, time, seed);
        SplittableRandom arrivals = new SplittableRandom(-seed);
        Strategy.Endpoint endpoint = strategy.around(service, attempts, time, arrivals.split());
        Tally tally = new Tally();
        double gap = (double) Scenario.PACE_MILLIS / clients;
        for (double at = gap * arrivals.nextExponential();
                at < Scenario.LENGTH_MILLIS;
                at += gap * arrivals.nextExponential()) {
            long start = Math.round(at);
            tally.calls++;
            time.after(
                    start,
                    () -> endpoint.accept(answer -> {
                        if (answer.failure().isEmpty()) {
                            tally.succeeded++;
                            tally.successMillis += time.millis() - start;
                        }
                    }));
        }
        time.runOut();
        tally.wasted = service.wasted();
        return tally;
    }
}
