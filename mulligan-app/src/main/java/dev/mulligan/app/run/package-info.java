/** {@code mulligan run}: supervises a command, and retries it only on evidence. */
@NullMarked
package dev.mulligan.app.run;

import org.jspecify.annotations.NullMarked;
