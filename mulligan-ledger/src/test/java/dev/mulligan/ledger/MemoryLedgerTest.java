package dev.mulligan.ledger;

import dev.mulligan.core.Ledger;
import dev.mulligan.core.MemoryLedger;

class MemoryLedgerTest extends LedgerContract {
    private final Ledger ledger = new MemoryLedger();

    @Override
    Ledger open() {
        return ledger;
    }
}
