/** Turns a command line into a call of one command, and prints help. */
@NullMarked
package dev.mulligan.app.cli;

import org.jspecify.annotations.NullMarked;
