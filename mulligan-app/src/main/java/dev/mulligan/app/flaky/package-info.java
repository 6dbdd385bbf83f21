/** Test reports as evidence: which failures are known flakes, what they cost, and whose they are. */
@NullMarked
package dev.mulligan.app.flaky;

import org.jspecify.annotations.NullMarked;
