package dev.mulligan.ledger.tests;

import dev.mulligan.core.Sleeper;
import dev.mulligan.ledger.Database;
import dev.mulligan.ledger.PostgresServer;
import java.nio.file.Path;
import java.time.InstantSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;

/** The same behaviour on a real PostgreSQL. */
@Tag("peers")
class PostgresTestResultsIT extends TestResultsTest {
    @AutoClose
    private static final PostgresServer server = PostgresServer.started();

    @Override
    Database database(Path folder) {
        return Database.postgres(server.newLedger(), InstantSource.system(), Sleeper.SYSTEM);
    }
}
