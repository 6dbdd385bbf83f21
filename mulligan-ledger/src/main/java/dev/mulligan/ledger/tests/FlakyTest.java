package dev.mulligan.ledger.tests;

import java.time.Duration;
import java.time.Instant;

/**
 * A test that has failed and passed on one commit.
 *
 * @param flakes the runs in which it failed on a commit where it also passed
 * @param runs all the runs that had this test
 * @param cost the time of its failed tries, and its share of each run that failed for flakes alone
 * @param message that of the last flake
 */
public record FlakyTest(
        TestName test, int flakes, int runs, Duration cost, Instant lastSeen, String lastCommit, String message) {}
