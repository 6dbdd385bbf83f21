/** Which test runners a repository uses, and whether they write JUnit XML. */
@NullMarked
package dev.mulligan.app.setup.runner;

import org.jspecify.annotations.NullMarked;
