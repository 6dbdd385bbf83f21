package dev.mulligan.ledger;

import dev.mulligan.core.Cause;
import dev.mulligan.core.Circuit;
import dev.mulligan.core.Pause;
import dev.mulligan.core.Route;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The rows of circuits and pauses. */
final class RouteTables {
    private final Database database;

    RouteTables(Database database) {
        this.database = database;
    }

    Circuit circuit(String route) {
        List<Circuit> found = database.query("SELECT * FROM circuits WHERE route = ?", this::readCircuit, route);
        return found.isEmpty() ? Circuit.HEALTHY : found.get(0);
    }

    Map<String, Circuit> circuits() {
        Map<String, Circuit> all = new TreeMap<>();
        database.query("SELECT * FROM circuits", row -> Map.entry(row.getString("route"), readCircuit(row)))
                .forEach(entry -> all.put(entry.getKey(), entry.getValue()));
        return all;
    }

    void store(String route, Circuit circuit, Instant now) {
        database.update("DELETE FROM circuits WHERE route = ?", route);
        database.update(
                "INSERT INTO circuits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                route,
                circuit.cause().code(),
                circuit.failures(),
                circuit.generation(),
                circuit.trips(),
                circuit.blockedUntil(),
                circuit.probing(),
                circuit.alerted(),
                now);
    }

    Pause pause(Route route) {
        List<Pause> found = database.query(
                "SELECT * FROM pauses WHERE route = ? AND credential = ?",
                this::readPause,
                route.name(),
                route.credential());
        return found.isEmpty() ? Pause.NONE : found.get(0);
    }

    Map<Route, Pause> pauses() {
        return database
                .query(
                        "SELECT * FROM pauses",
                        row -> Map.entry(
                                new Route(row.getString("route"), row.getString("credential")), readPause(row)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    void store(Route route, Pause pause) {
        database.update("DELETE FROM pauses WHERE route = ? AND credential = ?", route.name(), route.credential());
        if (pause.count() > 0) {
            database.update(
                    "INSERT INTO pauses VALUES (?, ?, ?, ?)",
                    route.name(),
                    route.credential(),
                    pause.until(),
                    pause.count());
        }
    }

    void forgetBefore(Instant time) {
        database.update("DELETE FROM circuits WHERE changed_at < ?", time);
        database.update("DELETE FROM pauses WHERE paused_until < ?", time);
    }

    private Circuit readCircuit(ResultSet row) throws SQLException {
        return new Circuit(
                Cause.of(row.getString("cause")).orElse(Cause.UNKNOWN),
                row.getInt("failures"),
                row.getLong("generation"),
                row.getInt("trips"),
                database.time(row, "blocked_until"),
                row.getBoolean("probing"),
                row.getBoolean("alerted"));
    }

    private Pause readPause(ResultSet row) throws SQLException {
        return new Pause(database.time(row, "paused_until"), row.getInt("in_a_row"));
    }
}
