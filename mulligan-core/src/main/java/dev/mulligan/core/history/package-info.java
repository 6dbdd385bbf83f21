/** Turns what became of earlier reruns into a calibrated chance of recovery. */
@NullMarked
package dev.mulligan.core.history;

import org.jspecify.annotations.NullMarked;
