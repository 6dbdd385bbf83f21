/** Sets a repository up, and checks the set-up. */
@NullMarked
package dev.mulligan.app.setup;

import org.jspecify.annotations.NullMarked;
