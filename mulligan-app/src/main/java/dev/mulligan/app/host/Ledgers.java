package dev.mulligan.app.host;

import dev.mulligan.core.Ledger;
import dev.mulligan.core.LedgerException;
import dev.mulligan.ledger.Database;
import dev.mulligan.ledger.ForgivingLedger;
import dev.mulligan.ledger.SqlLedger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Opens the ledger that this machine is set up to use. */
public final class Ledgers {
    public static final String FILE = "ledger.db";

    private Ledgers() {}

    /** For a command whose job is the ledger itself. It throws {@link LedgerException} when that is unusable. */
    public static Database database(Host host) {
        Path folder = host.stateFolder();
        try {
            return Database.sqlite(Folders.createPrivate(folder).resolve(FILE));
        } catch (IOException e) {
            throw new LedgerException("cannot create " + folder + ": " + Problem.reason(e), e);
        }
    }

    public static Ledger strict(Host host) {
        return new SqlLedger(database(host), host.clock());
    }

    /** For supervised work, which must go on without a ledger. Opening starts at once, beside the caller. */
    public static Ledger forgiving(Host host) {
        FutureTask<Ledger> opening = new FutureTask<>(() -> strict(host));
        Background.start("ledger", opening);
        return new ForgivingLedger(() -> await(opening), host.terminal()::warn);
    }

    private static Ledger await(Future<Ledger> opening) {
        try {
            return opening.get();
        } catch (ExecutionException e) {
            // Not only SQL fails: SQLite's native library may not load on this machine.
            throw e.getCause() instanceof LedgerException known
                    ? known
                    : new LedgerException(String.valueOf(e.getCause()), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LedgerException("interrupted while it was opening", e);
        }
    }
}
