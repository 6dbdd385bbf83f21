package dev.mulligan.core;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * One attempt and what was decided after it.
 *
 * @param number from 1
 * @param failure absent when it succeeded
 */
public record AttemptRecord(int number, Instant startedAt, Duration duration, Optional<Failure> failure) {
    /**
     * How an attempt failed.
     *
     * @param delay the wait before the next attempt, when one was decided on
     */
    public record Failure(Diagnosis diagnosis, OptionalInt exitCode, Reason reason, Optional<Duration> delay) {}
}
