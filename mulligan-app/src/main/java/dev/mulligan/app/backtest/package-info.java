/** Replays a repository's past failures, to show what the gate would have decided. */
@NullMarked
package dev.mulligan.app.backtest;

import org.jspecify.annotations.NullMarked;
