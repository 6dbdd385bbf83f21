package dev.mulligan.core;

import dev.mulligan.core.Breaker.Admission;
import dev.mulligan.core.Decision.Retry;
import dev.mulligan.core.Decision.Stop;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The attempts at one piece of work. It joins the breaker to the decision and keeps the record, but never waits, so
 * blocking and asynchronous callers share it: {@link #begin}, do the work, then {@link #succeeded} or {@link #failed}.
 * One thread at a time may use it.
 */
public final class Attempts {

    private final Policy policy;
    private final Breaker breaker;
    private final InstantSource clock;
    private final List<AttemptRecord> log = new ArrayList<>(1);

    private Admission.@Nullable Permit permit;
    private Admission.@Nullable Permit used;
    private Instant startedAt = Instant.EPOCH;
    private Instant renewedAt = Instant.EPOCH;
    private boolean endedOutage;
    private long pass = Breaker.NO_PASS;
    private @Nullable Patience patience;
    private Duration waitedForCircuit = Duration.ZERO;

    public Attempts(Policy policy, Breaker breaker, InstantSource clock) {
        this.policy = policy;
        this.breaker = breaker;
        this.clock = clock;
    }

    /** For one of many concurrent calls: it may wait for an open circuit, and leaves a pause apart from the others. */
    public Attempts inACrowd(Patience itsPatience) {
        patience = itsPatience;
        return this;
    }

    /** Takes over a first attempt that {@link Breaker#pass} allowed, so that {@link #begin} does not ask again. */
    public Attempts begunWith(long breakerPass) {
        pass = breakerPass;
        return this;
    }

    /** Starts an attempt and returns nothing; or says to stop, or how long to wait before asking again. */
    public Optional<Decision> begin() {
        Instant now = clock.instant();
        if (policy.endsBefore(now)) {
            return Optional.of(Stop.deadlinePassed());
        }
        Admission admission = pass == Breaker.NO_PASS ? breaker.admit() : new Admission.Permit(pass, false);
        pass = Breaker.NO_PASS;
        if (admission instanceof Admission.Open open) {
            Optional<Retry> wait = waitForCircuit(open.until());
            waitedForCircuit = waitedForCircuit.plus(wait.map(Retry::delay).orElse(Duration.ZERO));
            return Optional.of(wait.isPresent() ? wait.get() : Stop.circuitOpen(open.cause(), open.until()));
        }
        if (admission instanceof Admission.Paused paused) {
            return Optional.of(spread(Decider.waitUntil(paused.until(), Cause.RATE_LIMIT, policy, now)));
        }
        permit = (Admission.Permit) admission;
        startedAt = now;
        renewedAt = now;
        return Optional.empty();
    }

    /** The number of the attempt that is running, or is next. */
    public int number() {
        return log.size() + 1;
    }

    /** Whether the running attempt is the one probe of an open circuit. */
    public boolean isProbe() {
        return permit != null && permit.probe();
    }

    /** Call every second or so during long work, so that a probe keeps its lease. */
    public void stillRunning() {
        if (permit != null
                && permit.probe()
                && clock.instant().isAfter(renewedAt.plus(breaker.lease().dividedBy(3)))) {
            renewedAt = clock.instant();
            breaker.renew(permit);
        }
    }

    public void succeeded() {
        if (patience != null && isProbe()) {
            // In a crowd, every probe of a slow route can outlast its lease. One of them must still close the circuit.
            permit = breaker.currentPermit();
        }
        endedOutage |= breaker.succeeded(takePermit());
        note(Optional.empty());
    }

    public Decision failed(Evidence evidence) {
        endedOutage |= breaker.failed(takePermit(), evidence.diagnosis(), policy);
        Optional<Instant> blockedUntil =
                breaker.openUntil().filter(end -> waitForCircuit(end).isEmpty());
        History history = History.after(causes()).withRoute(blockedUntil, breaker.pausedUntil());
        Decision decided = Decider.decide(evidence, history, policy, clock.instant());
        Decision decision = evidence.cause() == Cause.RATE_LIMIT ? spread(decided) : decided;
        Optional<Duration> delay = decision instanceof Retry retry ? Optional.of(retry.delay()) : Optional.empty();
        note(Optional.of(
                new AttemptRecord.Failure(evidence.diagnosis(), evidence.exitCode(), decision.reason(), delay)));
        return decision;
    }

    /** Counts against the route a failure that came to light only with, or after, the last attempt's outcome. */
    public void alsoFailed(Cause cause) {
        if (used != null && cause.blamesRoute()) {
            breaker.failedAfter(used, cause);
        }
    }

    /** The attempt that {@link #begin} allowed did not take place. Harmless when none is running. */
    public void abandon() {
        if (permit != null) {
            breaker.abandon(takePermit());
        }
    }

    /** The probe that {@link #begin} granted turns out to be another process's. Begin again. */
    public void yieldProbe() {
        permit = null;
    }

    /** Whether these attempts found a route working again that had been reported as down. */
    public boolean endedOutage() {
        return endedOutage;
    }

    public List<AttemptRecord> log() {
        return List.copyOf(log);
    }

    private Optional<Retry> waitForCircuit(Instant end) {
        return patience == null
                ? Optional.empty()
                : patience.forCircuit(breaker.isBeingProbed(), end, waitedForCircuit, clock.instant());
    }

    private Decision spread(Decision pause) {
        return patience == null ? pause : Patience.spread(pause, policy.backoff(), number());
    }

    private List<Cause> causes() {
        return log.stream()
                .flatMap(attempt -> attempt.failure().stream())
                .map(failure -> failure.diagnosis().cause())
                .toList();
    }

    private void note(Optional<AttemptRecord.Failure> failure) {
        Duration took = Duration.ofMillis(Math.max(0, clock.millis() - startedAt.toEpochMilli()));
        log.add(new AttemptRecord(number(), startedAt, took, failure));
    }

    private Admission.Permit takePermit() {
        Admission.Permit current = permit;
        if (current == null) {
            throw new IllegalStateException("no attempt is running");
        }
        permit = null;
        used = current;
        return current;
    }
}
