/** The library beside Failsafe and Resilience4j. */
@NullMarked
package dev.mulligan.bench.library;

import org.jspecify.annotations.NullMarked;
