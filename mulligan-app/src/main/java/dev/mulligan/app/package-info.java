/** The entry point, and the table of commands. */
@NullMarked
package dev.mulligan.app;

import org.jspecify.annotations.NullMarked;
