package dev.mulligan.app.flaky;

/** JUnit XML for tests. */
final class Reports {
    private Reports() {}

    static String of(String... cases) {
        return "<testsuites><testsuite name='pytest'>\n" + String.join("\n", cases) + "\n</testsuite></testsuites>";
    }

    static String pass(String name) {
        return "<testcase classname='tests.test_cart' name='" + name + "' time='1'/>";
    }

    static String fail(String name, String message) {
        return "<testcase classname='tests.test_cart' name='" + name + "' time='1'><failure message='" + message
                + "'/></testcase>";
    }
}
