/** Mulligan's classification, backoff and breaker around a call in your own code. */
@NullMarked
package dev.mulligan.library;

import org.jspecify.annotations.NullMarked;
