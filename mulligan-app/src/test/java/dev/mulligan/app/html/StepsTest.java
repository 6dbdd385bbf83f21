package dev.mulligan.app.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class StepsTest {
    @Property(seed = "1", tries = 300)
    void everyTimeOfAPeriodLiesInOneOfFewColumns(
            @ForAll @LongRange(max = 2_000_000_000_000L) long start,
            @ForAll @LongRange(max = 100_000_000_000L) long length,
            @ForAll @LongRange(max = 100) long percent) {
        Instant from = Instant.ofEpochMilli(start);
        Steps steps = Steps.over(from, from.plusMillis(length));
        Instant time = from.plusMillis(length * percent / 100);
        List<Instant> edges = steps.edges();

        assertThat(steps.count()).isBetween(1, 121);
        assertThat(time).isAfterOrEqualTo(edges.get(steps.indexOf(time))).isBefore(edges.get(steps.indexOf(time) + 1));
    }
}
