/** Recognises work that must not be done twice: publishing, deploying, migrating, posting. */
@NullMarked
package dev.mulligan.classify.effect;

import org.jspecify.annotations.NullMarked;
