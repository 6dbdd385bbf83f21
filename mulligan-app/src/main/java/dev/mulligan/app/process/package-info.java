/** Runs one child process to its end: its input, its output, its limits, and the tree of processes below it. */
@NullMarked
package dev.mulligan.app.process;

import org.jspecify.annotations.NullMarked;
