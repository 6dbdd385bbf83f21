/** {@code mulligan breaker}: shows and resets circuit breakers. */
@NullMarked
package dev.mulligan.app.breaker;

import org.jspecify.annotations.NullMarked;
