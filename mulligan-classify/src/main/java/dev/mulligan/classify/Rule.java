package dev.mulligan.classify;

import dev.mulligan.core.Cause;

/** A regex that shows a cause when a line matches it. */
public record Rule(String id, Cause cause, String pattern) {}
