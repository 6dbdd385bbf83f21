/** Sums up the ledger's runs and attempts for {@code mulligan report}. */
@NullMarked
package dev.mulligan.ledger.report;

import org.jspecify.annotations.NullMarked;
