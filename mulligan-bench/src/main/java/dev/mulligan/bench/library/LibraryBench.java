package dev.mulligan.bench.library;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import dev.mulligan.library.Mulligan;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.retry.Retry;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What a call that succeeds pays for a retry policy and a circuit breaker, each library's at its defaults and built
 * beforehand. Arguments go to JMH: {@code -t 2} shares each breaker between two threads.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public class LibraryBench {
    private final Callable<String> work = () -> "done";
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    private final Mulligan mulligan = Mulligan.forRoute("bench");
    private final FailsafeExecutor<String> failsafe =
            Failsafe.with(List.of(RetryPolicy.<String>ofDefaults(), dev.failsafe.CircuitBreaker.<String>ofDefaults()));
    private final Callable<String> resilient = Retry.decorateCallable(
            Retry.ofDefaults("bench"), CircuitBreaker.ofDefaults("bench").decorateCallable(work));
    private final Supplier<CompletionStage<String>> resilientFinished = resilient(LibraryBench::finished);
    private final Function<CompletableFuture<String>, CompletionStage<String>> resilientPending = resilientPending();

    public static void main(String[] arguments) throws IOException {
        org.openjdk.jmh.Main.main(
                Stream.concat(Stream.of(arguments), Stream.of("LibraryBench")).toArray(String[]::new));
    }

    @TearDown
    public void stopTimer() {
        timer.shutdown();
    }

    @Benchmark
    public String callableMulligan() {
        return mulligan.call(work);
    }

    @Benchmark
    public String callableFailsafe() {
        return failsafe.get(work::call);
    }

    @Benchmark
    public String callableResilience4j() throws Exception {
        return resilient.call();
    }

    @Benchmark
    public String finishedStageMulligan() {
        return mulligan.callAsync(LibraryBench::finished).join();
    }

    @Benchmark
    public String finishedStageFailsafe() {
        return failsafe.getStageAsync(LibraryBench::finished).join();
    }

    @Benchmark
    public String finishedStageResilience4j() {
        return resilientFinished.get().toCompletableFuture().join();
    }

    @Benchmark
    public String pendingStageMulligan() {
        return finishLater(stage -> mulligan.callAsync(() -> stage));
    }

    @Benchmark
    public String pendingStageFailsafe() {
        return finishLater(stage -> failsafe.getStageAsync(() -> stage));
    }

    @Benchmark
    public String pendingStageResilience4j() {
        return finishLater(resilientPending);
    }

    private Supplier<CompletionStage<String>> resilient(Supplier<CompletionStage<String>> stage) {
        return Retry.ofDefaults("bench")
                .decorateCompletionStage(
                        timer, CircuitBreaker.ofDefaults("bench").decorateCompletionStage(stage));
    }

    private Function<CompletableFuture<String>, CompletionStage<String>> resilientPending() {
        Retry retry = Retry.ofDefaults("bench");
        CircuitBreaker breaker = CircuitBreaker.ofDefaults("bench");
        return stage -> retry.executeCompletionStage(timer, () -> breaker.executeCompletionStage(() -> stage));
    }

    private static CompletionStage<String> finished() {
        return CompletableFuture.completedFuture("done");
    }

    private static String finishLater(Function<CompletableFuture<String>, CompletionStage<String>> guard) {
        CompletableFuture<String> stage = new CompletableFuture<>();
        CompletionStage<String> guarded = guard.apply(stage);
        stage.complete("done");
        return guarded.toCompletableFuture().join();
    }
}
