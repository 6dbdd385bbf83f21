/** How far one ledger carries. */
@NullMarked
package dev.mulligan.bench.ledger;

import org.jspecify.annotations.NullMarked;
