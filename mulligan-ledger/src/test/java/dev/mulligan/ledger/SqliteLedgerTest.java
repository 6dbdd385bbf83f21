package dev.mulligan.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mulligan.core.Ledger;
import dev.mulligan.core.LedgerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteLedgerTest extends LedgerContract {
    private Path file;

    @BeforeEach
    void chooseAnAwkwardName(@TempDir Path folder) {
        file = folder.resolve("a b?c#%20.db");
    }

    @Override
    Ledger open() {
        return new SqlLedger(Database.sqlite(file), InstantSource.fixed(NOW));
    }

    @Test
    void oldRunsAreForgottenWithTheirAttempts() {
        try (Database database = Database.sqlite(file)) {
            Instant longAgo = NOW.minus(SqlLedger.KEPT).minusSeconds(1);
            new SqlLedger(database, InstantSource.fixed(longAgo)).record(run("old", longAgo));
            new SqlLedger(database, InstantSource.fixed(NOW)).record(run("new", NOW));
            assertThat(database.query("SELECT run_id FROM attempts", row -> row.getString(1)))
                    .containsExactly("new");
        }
    }

    @Test
    void aNewerLedgerIsRefusedUntouched() throws IOException {
        try (Database database = Database.sqlite(file)) {
            database.script("PRAGMA user_version = 999");
        }
        byte[] before = Files.readAllBytes(file);
        assertThatThrownBy(this::open).isInstanceOf(LedgerException.class).hasMessageContaining("newer Mulligan");
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void aBrokenFileWarnsOnceAndTheWorkGoesOn() throws IOException {
        Files.writeString(file, "not a database, however long it goes on. ".repeat(100));
        List<String> warnings = new ArrayList<>();
        try (Ledger ledger = new ForgivingLedger(this::open, warnings::add)) {
            ledger.record(run("a", NOW));
            assertThat(ledger.recentRuns(1)).hasSize(1);
        }
        assertThat(warnings).singleElement().asString().endsWith("file is not a database");
    }
}
