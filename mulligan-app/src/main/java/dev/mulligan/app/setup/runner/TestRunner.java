package dev.mulligan.app.setup.runner;

import java.util.Optional;

/** The test runners whose reports Mulligan can help to set up. */
public enum TestRunner {
    PYTEST("pytest", "junit.xml", "Add --junitxml=junit.xml to the pytest command, or to addopts in its settings."),
    JEST(
            "Jest",
            "junit.xml",
            "Run 'npm install --save-dev jest-junit', and add to Jest's settings:\n"
                    + "\"reporters\": [\"default\", [\"jest-junit\", {\"reportTestSuiteErrors\": \"true\"}]]"),
    VITEST(
            "Vitest",
            "junit.xml",
            "Add to the vitest command: --reporter=default --reporter=junit --outputFile=junit.xml"),
    MAVEN("Maven", "**/target/*-reports/TEST-*.xml", "Remove disableXmlReport from Surefire's settings.");

    private final String title;
    private final String usualReport;
    private final String howToEnable;

    TestRunner(String title, String usualReport, String howToEnable) {
        this.title = title;
        this.usualReport = usualReport;
        this.howToEnable = howToEnable;
    }

    static Optional<TestRunner> ofProgram(String program) {
        return Optional.ofNullable(
                switch (program) {
                    case "pytest", "py.test", "pytest-3" -> PYTEST;
                    case "jest", "jest.js" -> JEST;
                    case "vitest" -> VITEST;
                    case "mvn", "mvnw" -> MAVEN;
                    default -> null;
                });
    }

    public String title() {
        return title;
    }

    /** Where its reports are once {@link #howToEnable} is done. */
    String usualReport() {
        return usualReport;
    }

    public String howToEnable() {
        return howToEnable;
    }
}
