package dev.mulligan.ledger.report;

import dev.mulligan.core.Cause;

/** The failures of one cause on one route. */
public record RouteCause(String route, Cause cause) {}
