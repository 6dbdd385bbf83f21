/** Writes self-contained pages, and holds the parts that the templates in {@code src/main/jte} draw. */
@NullMarked
package dev.mulligan.app.html;

import org.jspecify.annotations.NullMarked;
