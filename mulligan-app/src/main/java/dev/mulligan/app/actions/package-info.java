/** Speaks to a GitHub Actions runner: log groups, annotations, step outputs and the job summary. */
@NullMarked
package dev.mulligan.app.actions;

import org.jspecify.annotations.NullMarked;
