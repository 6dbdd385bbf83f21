package dev.mulligan.classify.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mulligan.classify.Role;
import dev.mulligan.classify.Rule;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One rule whose rarest literal is in every other line makes all logs several times slower. */
class EverydayLinesTest {
    private static final PatternIndex SEARCHED = new PatternIndex(Rule.inForce(List.of()).stream()
            .filter(rule -> rule.role().compareTo(Role.SUSPECT) <= 0)
            .flatMap(rule -> rule.patterns().stream())
            .toList());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[INFO] Downloaded from central: https://example.com/org/part/1.2/part-1.2.jar (12 kB at 88 kB/s)",
                "[INFO] Tests run: 12, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.2 s",
                "Get:1 http://example.com/debian stable/main amd64 libexample amd64 1.2-1 [88 kB]",
                "   Compiling module v0.3.1",
                "gcc -O2 -Wall -Werror -Iinclude -c src/error_table.c -o build/error_table.o",
                "src/parser.c:12:9: warning: unused variable 'count' [-Wunused-variable]",
                "tests/test_client.py::test_timeout_is_retried PASSED [ 42%]",
                "\tat com.example.Client.send(Client.java:88)"
            })
    void noRegexIsTriedOn(String line) {
        Candidates candidates = new Candidates(SEARCHED, new Block(line.getBytes(UTF_8)));
        String from = line.substring(Math.min(candidates.nextPosition(), line.length()));
        assertThat(from).as("the text from where a rule's literal starts").isEmpty();
    }
}
