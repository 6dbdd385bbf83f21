/** What Mulligan remembers across processes, in SQL. */
@NullMarked
package dev.mulligan.ledger;

import org.jspecify.annotations.NullMarked;
