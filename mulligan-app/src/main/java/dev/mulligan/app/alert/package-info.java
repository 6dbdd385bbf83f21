/** Tells people, through a webhook. */
@NullMarked
package dev.mulligan.app.alert;

import org.jspecify.annotations.NullMarked;
