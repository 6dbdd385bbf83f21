/** The {@code classify} and {@code rules} commands. */
@NullMarked
package dev.mulligan.app.classify;

import org.jspecify.annotations.NullMarked;
