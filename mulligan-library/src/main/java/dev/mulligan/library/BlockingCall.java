package dev.mulligan.library;

import static java.util.Objects.requireNonNull;

import dev.mulligan.core.Attempts;
import dev.mulligan.core.Decision;
import dev.mulligan.core.Evidence;
import dev.mulligan.core.RetryLoop;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call that waits on its caller's thread. */
final class BlockingCall<T extends @Nullable Object> {
    private final Setup setup;
    private final Attempts attempts;
    private @Nullable Outcome<T> last;

    BlockingCall(Setup setup, Attempts attempts) {
        this.setup = setup;
        this.attempts = attempts;
    }

    /** For a call whose first attempt has been made already. */
    BlockingCall<T> after(Outcome<T> first) {
        last = first;
        return this;
    }

    T run(Supplier<Outcome<T>> attempt) {
        Optional<Decision.Stop> stop = loop(attempt);
        if (stop.isEmpty()) {
            return ((Outcome.Returned<T>) requireNonNull(last)).value();
        }
        try {
            return Outcome.afterStop(last, stop.get(), setup.route(), attempts).join();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof GaveUpException gaveUp
                    ? gaveUp
                    : new GaveUpException(setup.route(), stop.get(), attempts.log(), failed.getCause());
        }
    }

    private Optional<Decision.Stop> loop(Supplier<Outcome<T>> attempt) {
        RetryLoop.Work<RuntimeException> work = new RetryLoop.Work<>() {
            @Override
            public Optional<Evidence> attempt(int number) {
                if (last == null || number > 1) {
                    last = attempt.get();
                }
                if (last instanceof Outcome.Threw<T> threw && threw.thrown() instanceof InterruptedException) {
                    Thread.currentThread().interrupt();
                }
                return last.failure();
            }

            @Override
            public void decided(Decision decision, Optional<Evidence> failure) {
                setup.listener().accept(decision);
            }
        };
        try {
            return RetryLoop.run(attempts, work, setup.sleeper());
        } catch (InterruptedException duringWait) {
            Thread.currentThread().interrupt();
            return Optional.of(Decision.Stop.cancelled());
        }
    }
}
