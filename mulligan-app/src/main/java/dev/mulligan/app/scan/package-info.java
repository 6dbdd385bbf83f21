/** Finds burn loops in agents' logs. */
@NullMarked
package dev.mulligan.app.scan;

import org.jspecify.annotations.NullMarked;
