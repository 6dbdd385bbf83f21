package dev.mulligan.ledger.tests;

import dev.mulligan.core.Sleeper;
import dev.mulligan.ledger.Database;
import dev.mulligan.ledger.PostgresServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/** The same behaviour on a real PostgreSQL. */
@Tag("peers")
class PostgresTestResultsIT extends TestResultsTest {
    private static PostgresServer server;

    @BeforeAll
    static void startServer() throws IOException {
        server = new PostgresServer();
    }

    @AfterAll
    static void stopServer() throws IOException {
        server.close();
    }

    @Override
    Database database(Path folder) {
        return Database.postgres(server.newLedger(), InstantSource.system(), Sleeper.SYSTEM);
    }
}
