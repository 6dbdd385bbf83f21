/** How fast test reports are recorded and ranked. */
@NullMarked
package dev.mulligan.bench.flaky;

import org.jspecify.annotations.NullMarked;
