/** {@code mulligan drill}: rehearses the user's configuration against a local stand-in. */
@NullMarked
package dev.mulligan.app.drill;

import org.jspecify.annotations.NullMarked;
