/** Finds logs, and opens them whether they are files, folders of events or a database. */
@NullMarked
package dev.mulligan.app.scan.source;

import org.jspecify.annotations.NullMarked;
