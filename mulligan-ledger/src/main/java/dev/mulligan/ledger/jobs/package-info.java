/** Remembers what became of CI jobs that failed. */
@NullMarked
package dev.mulligan.ledger.jobs;

import org.jspecify.annotations.NullMarked;
