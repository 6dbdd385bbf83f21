/** How long {@code mulligan report} takes on a full ledger. */
@NullMarked
package dev.mulligan.bench.report;

import org.jspecify.annotations.NullMarked;
