/** Picks the few fields that matter out of large JSON records, and leaves the rest unread. */
@NullMarked
package dev.mulligan.app.scan.json;

import org.jspecify.annotations.NullMarked;
