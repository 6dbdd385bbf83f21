package dev.mulligan.classify;

import static dev.mulligan.classify.Logs.CLASSIFIER;
import static dev.mulligan.classify.Logs.causeOf;
import static dev.mulligan.classify.Logs.ordinaryLines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mulligan.core.Cause;
import dev.mulligan.core.Diagnosis;
import dev.mulligan.core.EvidenceLine;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassifierTest {
    @Test
    void evidenceHasNoTimestampOrColourAndOnlyLineFeedsCount() {
        Diagnosis diagnosis =
                CLASSIFIER.classify("10%\r50%\r\n2030-01-01T00:00:00.1Z \u001b[31mHTTP\u001b[0m 429\r\nRetry-After: 7");
        assertThat(diagnosis.cause()).isEqualTo(Cause.RATE_LIMIT);
        assertThat(diagnosis.evidence()).containsExactly(new EvidenceLine(2, "HTTP 429", "http.429"));
    }

    @ParameterizedTest
    @CsvSource({"BUILD FAILED", "make: *** [Makefile:3: check] Error 1"})
    void aSummaryIsShownWhenThereIsNothingElse(String log) {
        assertThat(CLASSIFIER.classify(log).evidence()).containsExactly(new EvidenceLine(1, log, "last-output"));
    }

    @ParameterizedTest
    @CsvSource({"Nothing to pack, Nothing to pack", "'', ##[group]Run ./pack"})
    void theLikeliestLineIsTheStepsOwnOutputOrElseItsTitle(String output, String likeliest) {
        String log = """
                An earlier step could not find a cache
                ##[group]Run ./pack
                ./pack || exit 1
                shell: /usr/bin/bash -e {0}
                env:
                ##[endgroup]
                %s
                ##[error]Process completed with exit code 1.
                """.formatted(output);
        assertThat(CLASSIFIER.classify(log).evidence())
                .extracting(EvidenceLine::text)
                .containsExactly(likeliest, "##[error]Process completed with exit code 1.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Retry-After: 7                                         | 7000
            < retry-after: Tue, 01 Jan 2030 00:02:00 GMT           | 120000
            {"retry-after":"30"}                                   | 30000
            retry-after-ms: 250                                    | 250
            Please retry in 20.5s.                                 | 20500
            Please try again in 1m20s.                             | 80000
            Try again in 2 minutes and 5 seconds                   | 125000
            Please try again in 850ms.                             | 850
            "retryDelay": "41s"                                    | 41000
            x-ratelimit-remaining: 0, x-ratelimit-reset: 1893456060| 60000
            x-ratelimit-remaining: 9, x-ratelimit-reset: 1893456060|
            Will retry in 3 seconds                                |
            try again after 3 more builds                          |
            """)
    void readsTheWaitThatTheServerAsksFor(String line, Long millis) {
        assertThat(CLASSIFIER
                        .classify("HTTP 429\n" + line)
                        .retryAfter()
                        .map(Duration::toMillis)
                        .orElse(null))
                .isEqualTo(millis);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            429 | {"type":"error","error":{"type":"rate_limit_error","message":"Slow down"}}                | RATE_LIMIT
            429 | {"error":{"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}}} | QUOTA
            429 | {"error":{"message":"No more","type":"insufficient_quota","code":"insufficient_quota"}}   | QUOTA
            429 | {"error":{"type":"usage_limit_reached","resets_in_seconds":900}}                          | QUOTA
            429 | {"error":{"code":429,"message":"You exceeded your current quota.","status":"RESOURCE_EXHAUSTED"}} | RATE_LIMIT
            429 | {"error":{"code":429,"status":"RESOURCE_EXHAUSTED","details":[{"quotaId":"RequestsPerDay"}]}} | QUOTA
            529 | {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}               | HTTP_5XX
            200 | {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}               | HTTP_5XX
            503 | {"error":{"code":503,"message":"Busy","status":"UNAVAILABLE"}}                            | HTTP_5XX
            400 | {"error":{"type":"invalid_request_error","message":"prompt is too long: 9 > 8"}}          | CONTEXT_OVERFLOW
            400 | {"error":{"type":"invalid_request_error","code":"context_length_exceeded"}}               | CONTEXT_OVERFLOW
            400 | {"error":{"type":"invalid_request_error","message":"Your credit balance is too low"}}     | QUOTA
            400 | {"error":{"type":"invalid_request_error","message":"max_tokens: must be positive"}}       | CONFIG
            400 | {"error":{"code":400,"message":"API key not valid.","status":"INVALID_ARGUMENT"}}         | AUTH
            401 | {"error":{"type":"invalid_request_error","code":"invalid_api_key"}}                       | AUTH
            403 | {"error":{"type":"invalid_request_error","code":"model_not_found"}}                       | AUTH
            403 | {"message":"API rate limit exceeded for installation"}                                    | RATE_LIMIT
            404 | {"type":"error","error":{"type":"not_found_error","message":"model: small"}}              | NOT_FOUND
            413 | {"type":"error","error":{"type":"request_too_large"}}                                     | CONTEXT_OVERFLOW
            """)
    void knowsTheErrorBodiesOfApisHoweverTheyAreLaidOut(int status, String body, Cause cause) {
        assertThat(causeOf("HTTP " + status + "\n" + body)).isEqualTo(cause);
        assertThat(causeOf("API Error: " + status + " " + body)).isEqualTo(cause);
        if (!body.contains("current quota")) {
            assertThat(causeOf("HTTP " + status + "\n" + body.replace(",\"", ",\n  \"")))
                    .isEqualTo(cause);
        }
    }

    @Test
    void aMinutesQuotaSpreadOverLinesIsStillARateLimit() {
        assertThat(causeOf("""
                HTTP 429
                {"error": {
                  "message": "You exceeded your current quota. See https://ai.google.dev/gemini-api/docs/rate-limits.",
                  "status": "RESOURCE_EXHAUSTED"}}
                """)).isEqualTo(Cause.RATE_LIMIT);
    }

    @Test
    void secretsGoBeforeALongLineIsShortened() {
        for (int padding = 80; padding < 420; padding++) {
            String line = "x".repeat(padding) + " open-sesame " + "y ".repeat(400) + "Connection reset by peer";
            String text = CLASSIFIER.classify(line).message();
            assertThat(text)
                    .doesNotContain("open", "sesame")
                    .contains("Connection reset")
                    .hasSizeLessThanOrEqualTo(SafeText.LONGEST);
        }
    }

    @Test
    void aSecretStaysHiddenWhenItsLabelIsOutOfReach() {
        for (int gap = 1950; gap < 2010; gap++) {
            String line = "y ".repeat(500) + "--password hunter22 " + " ".repeat(gap) + "Connection reset by peer";
            assertThat(CLASSIFIER.classify(line).message())
                    .doesNotContain("hunter22")
                    .contains("Connection reset");
        }
    }

    @Test
    void aKeysOwnLinesAreNeverEvidence() {
        String body = "QUJD".repeat(16);
        Diagnosis diagnosis = CLASSIFIER.classify(
                "-----BEGIN PRIVATE KEY-----\n" + body + "\n" + body + "\nQUJDRA==\n-----END PRIVATE KEY-----");
        assertThat(diagnosis.evidence()).noneMatch(line -> line.text().contains("QUJD"));
    }

    @Test
    void anUnknownCauseStillPointsAtTheLikeliestLine() {
        Diagnosis diagnosis = CLASSIFIER.classify(
                ordinaryLines(50) + "Could not stamp the release notes\nSee the manual\nmake: *** [all] Error 1\n");
        assertThat(diagnosis.cause()).isEqualTo(Cause.UNKNOWN);
        assertThat(diagnosis.evidence().get(0).line()).isEqualTo(51);
    }

    @Test
    void nothingGivesNoCauseAndNoEvidence() {
        assertThat(CLASSIFIER.classify("").cause()).isEqualTo(Cause.UNKNOWN);
        assertThat(CLASSIFIER.classify("\n\n").evidence()).isEmpty();
    }

    @Test
    void usersRulesComeFirstAndReplaceThoseWithTheirId() {
        Classifier classifier = Classifier.of(
                List.of(
                        new Rule("emulator", Cause.RUNNER_LOST, "device \\S+ offline"),
                        new Rule("no-literal", Cause.LINT, "^[A-Z]{2}\\d{3}$"),
                        new Rule("dns.failure", Cause.NOT_FOUND, "no such host")),
                text -> text,
                Logs.CLOCK);
        assertThat(classifier
                        .classify("adb: device 5554 offline: 404 Not Found")
                        .cause())
                .isEqualTo(Cause.RUNNER_LOST);
        assertThat(classifier.classify("checking\nAB123\n").cause()).isEqualTo(Cause.LINT);
        assertThat(classifier.classify("lookup example.com: no such host").cause())
                .isEqualTo(Cause.NOT_FOUND);
        assertThat(classifier.classify("getaddrinfo EAI_AGAIN example.com").cause())
                .isEqualTo(Cause.UNKNOWN);
    }
}
