/** Finds and reads JUnit XML reports, in the dialects of the common test runners. */
@NullMarked
package dev.mulligan.app.flaky.junit;

import org.jspecify.annotations.NullMarked;
