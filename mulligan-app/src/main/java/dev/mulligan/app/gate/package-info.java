/** Decides whether a failed GitHub Actions run deserves a rerun. */
@NullMarked
package dev.mulligan.app.gate;

import org.jspecify.annotations.NullMarked;
