package dev.mulligan.bench.classify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;

/** Writes a GitHub Actions log of a build that chatters, with harmless alarming words, and has one failing step. */
final class BuildLog {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00.123456789Z");
    private static final int MOST_FRESH_BYTES = 20_000_000;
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
        byte[] chatter = chatter((int) Math.min(bytes / 2, MOST_FRESH_BYTES));
        long repeats = Math.round((double) bytes / chatter.length);
        long before = Math.round(repeats * place);
        try (OutputStream out = Files.newOutputStream(file)) {
            step(out, chatter, before);
            out.write(stamped(FAILURE));
            if (place < 1) {
                step(out, chatter, repeats - before);
            }
        }
    }

    private static void step(OutputStream out, byte[] chatter, long repeats) throws IOException {
        out.write(stamped(HEADER));
        for (long i = 0; i < repeats; i++) {
            out.write(chatter);
        }
    }

    private static byte[] chatter(int bytes) {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (Instant now = START; text.length() < bytes; now = now.plusNanos(random.nextInt(50_000_000))) {
            String line = CHATTER.get(random.nextInt(CHATTER.size()));
            text.append(now + " " + line.replace("#", Integer.toString(random.nextInt(1000))) + "\n");
        }
        return text.toString().getBytes(UTF_8);
    }

    private static byte[] stamped(String lines) {
        return lines.replaceAll("(?m)^", START + " ").getBytes(UTF_8);
    }
}
