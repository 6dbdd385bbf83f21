package dev.mulligan.bench.classify;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Writes a GitHub Actions log of a build that chatters, with harmless alarming words, and has one failing step. */
final class BuildLog {
    private static final String STAMP = "2030-01-01T00:00:00.0000000Z ";
    private static final String HEADER = """
            ##[group]Run make
            shell: /usr/bin/bash -e {0}
            ##[endgroup]
            """;
    private static final String FAILURE = """
            curl: (22) The requested URL returned error: 503
            ##[error]Process completed with exit code 22.
            """;
    private static final List<String> CHATTER = List.of(
            "\u001b[1m\u001b[32m   Compiling\u001b[0m module-# v0.#.1",
            "[INFO] Downloading from central: https://example.com/maven2/com/example/part-#/1.#/part-#.jar",
            "[INFO] Downloaded from central: https://example.com/maven2/com/example/part-#/1.#/part-#.jar (# kB at # kB/s)",
            "gcc -O2 -Wall -Werror -Iinclude -c src/unit#/error_table.c -o build/unit#/error_table.o",
            "tests/test_client.py::test_timeout_is_retried[#] PASSED                      [ 42%]",
            "test cart::adds_up_# ... ok",
            "src/unit#/parser.c:#:9: warning: unused variable 'count' [-Wunused-variable]",
            "[INFO] Tests run: #, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.# s",
            "Setting up libexample#:amd64 (1.#-1) ...");

    private BuildLog() {}

    /** {@code place} says where the failure lies, from 0 for the start to 1 for the end. */
    static void write(Path file, long bytes, double place) throws IOException {
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            step(out, (long) (bytes * place), random);
            out.write(FAILURE.replaceAll("(?m)^", STAMP));
            if (place < 1) {
                step(out, (long) (bytes * (1 - place)), random);
            }
        }
    }

    private static void step(Writer out, long bytes, Random random) throws IOException {
        out.write(HEADER.replaceAll("(?m)^", STAMP));
        for (long written = 0; written < bytes; ) {
            String number = Integer.toString(random.nextInt(1000));
            String line = STAMP + CHATTER.get(random.nextInt(CHATTER.size())).replace("#", number) + "\n";
            out.write(line);
            written += line.length();
        }
    }
}
