/** Talks to GitHub's REST API, and quotes text for its Markdown. */
@NullMarked
package dev.mulligan.app.github;

import org.jspecify.annotations.NullMarked;
