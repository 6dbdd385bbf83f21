/** What needs attention now, as text or as a page. */
@NullMarked
package dev.mulligan.app.report;

import org.jspecify.annotations.NullMarked;
