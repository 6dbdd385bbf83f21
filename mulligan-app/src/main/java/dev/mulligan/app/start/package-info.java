/** Prepares, once per build and JDK, what makes every later start fast. */
@NullMarked
package dev.mulligan.app.start;

import org.jspecify.annotations.NullMarked;
