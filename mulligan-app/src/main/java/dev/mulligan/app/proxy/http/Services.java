package dev.mulligan.app.proxy.http;

import dev.mulligan.app.proxy.state.LedgerLink;
import dev.mulligan.app.proxy.state.Metrics;
import dev.mulligan.library.internal.HttpFailures;
import java.util.List;

/**
 * What all connections share.
 *
 * @param seed for the jitter
 */
public record Services(
        List<Destination> destinations,
        Limits limits,
        HttpFailures failures,
        LedgerLink ledger,
        Metrics metrics,
        long seed) {}
