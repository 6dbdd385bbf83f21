/** The proxy beside nginx and Portkey's gateway, and under many open streams. */
@NullMarked
package dev.mulligan.bench.proxy;

import org.jspecify.annotations.NullMarked;
