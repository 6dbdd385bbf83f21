/** Finds the cause of a failure in a log: the failing step, the error that ended it, and that error's root. */
@NullMarked
package dev.mulligan.classify;

import org.jspecify.annotations.NullMarked;
