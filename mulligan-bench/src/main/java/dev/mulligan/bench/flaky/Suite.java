package dev.mulligan.bench.flaky;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** A made-up suite that writes pytest's XML, the same for the same seed. */
record Suite(int tests, double failureRate) {
    void write(Path file, long seed) throws IOException {
        Random random = new Random(seed);
        try (Writer xml = Files.newBufferedWriter(file)) {
            xml.write("<?xml version=\"1.0\" encoding=\"utf-8\"?><testsuites><testsuite name=\"pytest\">\n");
            for (int test = 0; test < tests; test++) {
                xml.write("<testcase classname=\"tests.area_" + test / 1000 + ".test_module_" + test / 50
                        + "\" name=\"test_behaviour_" + test + "[case-a]\" time=\"" + random.nextInt(900) / 1000.0
                        + "\">");
                double luck = random.nextDouble();
                if (luck < failureRate) {
                    xml.write(failure(test, 30_000 + random.nextInt(30_000)));
                } else if (luck > 0.99) {
                    // Skips make each run's set of tests its own, which is the hard case for the ledger.
                    xml.write("<skipped message=\"no device\"/>");
                }
                xml.write("</testcase>\n");
            }
            xml.write("</testsuite></testsuites>\n");
        }
    }

    private static String failure(int test, int port) {
        String error = "TimeoutError: no answer from 127.0.0.1:" + port;
        return "<failure message=\"" + error + "\">def test_behaviour_" + test + "(client):\n"
                + "        client.send(order)\n".repeat(10) + "&gt;       assert client.reply()\nE       " + error
                + "\n\ntests/test_module.py:42: TimeoutError</failure>";
    }
}
