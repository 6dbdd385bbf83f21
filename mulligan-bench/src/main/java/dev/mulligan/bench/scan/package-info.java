/** Times {@code mulligan scan}. */
@NullMarked
package dev.mulligan.bench.scan;

import org.jspecify.annotations.NullMarked;
