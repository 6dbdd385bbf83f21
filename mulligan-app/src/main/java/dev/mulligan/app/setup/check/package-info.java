/** The checks of {@code mulligan doctor}. */
@NullMarked
package dev.mulligan.app.setup.check;

import org.jspecify.annotations.NullMarked;
