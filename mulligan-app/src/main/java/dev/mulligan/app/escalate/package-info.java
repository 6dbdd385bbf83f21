/** Carries out the escalation ladder. */
@NullMarked
package dev.mulligan.app.escalate;

import org.jspecify.annotations.NullMarked;
