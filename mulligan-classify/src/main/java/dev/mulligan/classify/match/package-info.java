/** Matches hundreds of regexes against gigabytes of log, by looking for their literals first. */
@NullMarked
package dev.mulligan.classify.match;

import org.jspecify.annotations.NullMarked;
