package dev.mulligan.app.start;

import dev.mulligan.app.Main;
import dev.mulligan.app.config.ConfigFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Goes through the common commands in a scratch folder, so that the JVM can list the classes that they load. */
public final class Rehearsal {
    private static final String LOG = """
            2027-01-01T00:00:00.0000000Z ##[group]Run make
            2027-01-01T00:00:01.0000000Z error: GET https://user:password@example.com: 503 Service Unavailable
            2027-01-01T00:00:01.0000000Z Retry-After: 1
            2027-01-01T00:00:02.0000000Z ##[error]Process completed with exit code 1.
            """;
    private static final String CONFIG = """
            attempts: 2
            retry-on: [default]
            """;

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        Files.writeString(Path.of(ConfigFile.NAME), "");
        Files.writeString(Path.of("job.log"), LOG);
        Files.writeString(Path.of("schema.json"), "{\"type\": \"object\"}");
        Files.writeString(Path.of("agent.jsonl"), """
                {"type":"system","subtype":"api_error","error":{"status":529},"timestamp":"2027-01-01T00:00:00.000Z"}
                {"type":"assistant","message":{"content":[{"type":"tool_use","id":"a","name":"Bash","input":{"command":"x"}}]}}
                """ + """
                {"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"a","is_error":true,"content":"x"}]}}
                """.repeat(4));
        rehearse("scan", "agent.jsonl");
        rehearse("scan", "--json", "agent.jsonl");
        rehearse("classify", "job.log");
        rehearse("classify", "--json", "job.log");
        rehearse("run", "--", "true");
        Files.writeString(Path.of(ConfigFile.NAME), CONFIG);
        rehearse(
                "run",
                "--delay",
                "1ms",
                "--report",
                "report.json",
                "--shell",
                "echo 'curl: (56) Connection reset by peer'; exit 56");
        rehearse("run", "--timeout", "1m", "--schema", "out.json=schema.json", "--shell", "echo {} > out.json");
        rehearse("breaker", "list");
        System.exit(0);
    }

    private static void rehearse(String... arguments) {
        var unused = Main.run(List.of(arguments));
    }
}
