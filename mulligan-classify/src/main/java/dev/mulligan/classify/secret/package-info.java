/** Removes secrets from whatever Mulligan stores or sends. */
@NullMarked
package dev.mulligan.classify.secret;

import org.jspecify.annotations.NullMarked;
