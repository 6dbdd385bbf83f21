/** Times the gate, and scores its history signal. */
@NullMarked
package dev.mulligan.bench.gate;

import org.jspecify.annotations.NullMarked;
