/** The files that a command promises to write: never stale, never partial. */
@NullMarked
package dev.mulligan.app.contract;

import org.jspecify.annotations.NullMarked;
