/** Setting a repository up, and checking that it is. */
@NullMarked
package dev.mulligan.app.setup;

import org.jspecify.annotations.NullMarked;
