/** Mulligan's own breaker and decisions beside plain backoff, seeded and in virtual time. */
@NullMarked
package dev.mulligan.bench.simulation;

import org.jspecify.annotations.NullMarked;
