package dev.mulligan.ledger;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** What differs between the databases that can hold a ledger. All other SQL is shared. */
sealed interface Store permits Sqlite, Postgres {
    /** For messages; it holds no password. */
    String name();

    Connection connect() throws SQLException;

    /** Starts a transaction, once no other is open on this subject. */
    void begin(Connection connection, String subject) throws SQLException;

    /** Whether the connection is gone, so that a new one might succeed. */
    boolean isLost(SQLException failure);

    /** How far the database's clock is ahead of this machine's. Stored times are by the database's. */
    Duration clockLead();

    /** For another connection to the same ledger, which reads times exactly as this one does. */
    Store another();

    /** A migration as this database should run it. */
    String adapted(String script);

    /** The number of migrations applied; 0 for a new ledger. */
    int version(Database database);

    /** Readies a new ledger for its first migration, outside any transaction. */
    void prepare(Database database);

    void setVersion(Database database, int version);
}
