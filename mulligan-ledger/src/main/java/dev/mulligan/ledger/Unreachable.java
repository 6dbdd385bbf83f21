package dev.mulligan.ledger;

import dev.mulligan.core.LedgerException;
import java.sql.SQLException;

/** The database cannot be reached just now. */
final class Unreachable extends LedgerException {
    Unreachable(String message, SQLException cause) {
        super(message, cause);
    }
}
