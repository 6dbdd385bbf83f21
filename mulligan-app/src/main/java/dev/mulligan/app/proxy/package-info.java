/** The policy and the breaker in front of an HTTP API. */
@NullMarked
package dev.mulligan.app.proxy;

import org.jspecify.annotations.NullMarked;
