/** A repository's GitHub Actions workflows, as far as setting up Mulligan needs to understand them. */
@NullMarked
package dev.mulligan.app.setup.workflow;

import org.jspecify.annotations.NullMarked;
