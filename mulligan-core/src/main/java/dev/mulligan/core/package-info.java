/** The engine behind every door: evidence in, an explained decision out. It depends on nothing but the JDK. */
@NullMarked
package dev.mulligan.core;

import org.jspecify.annotations.NullMarked;
