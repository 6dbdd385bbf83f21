/** Who owns a file, by GitHub's rules for CODEOWNERS. */
@NullMarked
package dev.mulligan.app.owners;

import org.jspecify.annotations.NullMarked;
