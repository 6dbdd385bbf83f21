/** What the benchmarks share. Run one with {@code mulligan-bench/run NAME}. */
@NullMarked
package dev.mulligan.bench;

import org.jspecify.annotations.NullMarked;
