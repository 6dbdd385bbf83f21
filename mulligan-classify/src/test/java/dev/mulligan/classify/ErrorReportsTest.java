package dev.mulligan.classify;

import static dev.mulligan.classify.Logs.causeOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mulligan.core.Cause;
import org.junit.jupiter.api.Test;

/** What tools print around an error must neither hide its cause nor pass for one. */
class ErrorReportsTest {
    private static final String RESET = "error: connection reset by peer\n";
    private static final String UNAVAILABLE = "curl: (22) The requested URL returned error: 503\n";

    @Test
    void aTraceOrHelpTextOfAnyRuntimeIsPartOfItsError() {
        String[] frames = {
            "main.fetch(0xc000012345, 0x1)\n\t/src/main.go:12 +0x1d\n",
            "#3 /app/vendor/Client.php(158): Client->send()\n",
            "/usr/lib/ruby/net/protocol.rb:219:in 'fill'\n",
            "    build.Task.evaluate(Task.scala:389)\n",
            "  -c, --config string   the file to read\n"
        };
        for (String frame : frames) {
            assertThat(causeOf(RESET + frame.repeat(100))).as(frame).isEqualTo(Cause.NETWORK);
        }
    }

    @Test
    void aWrappersOwnFailureKeepsTheCauseBeforeIt() {
        String[] wrappers = {
            "fatal: logo.png: smudge filter lfs failed\n",
            "ERROR: Build did NOT complete successfully\n",
            "CMake Error at FetchContent.cmake:9 (message):\n  Build step for zlib failed: 1\n"
        };
        for (String wrapper : wrappers) {
            assertThat(causeOf(UNAVAILABLE + wrapper)).as(wrapper).isEqualTo(Cause.HTTP_5XX);
        }
    }

    @Test
    void aListOfRetriedCodesInADumpedRequestIsNoError() {
        assertThat(causeOf("""
                        HTTPError: Request failed with status code 404
                          retry: {
                            statusCodes: [ 429, 503 ],
                            errorCodes: [
                              'ECONNRESET',
                              'EAI_AGAIN'
                            ]
                          }
                        """)).isEqualTo(Cause.NOT_FOUND);
    }

    @Test
    void aRefusalExplainsTheDisconnectionThatFollowsIt() {
        String hungUp = "send-pack: unexpected disconnect while reading sideband packet\n";
        assertThat(causeOf("Pushing\n" + hungUp)).isEqualTo(Cause.NETWORK);
        assertThat(causeOf("error: RPC failed; HTTP 403 curl 22\n" + hungUp)).isEqualTo(Cause.AUTH);
    }

    @Test
    void aRequestThatCouldNeverBeSentIsNoNetworkError() {
        String wrapped = "APIConnectionError: Connection error.\n";
        assertThat(causeOf("Calling\n" + wrapped)).isEqualTo(Cause.NETWORK);
        assertThat(causeOf("LocalProtocolError: Illegal header value b'Bearer '\n" + wrapped))
                .isEqualTo(Cause.CONFIG);
    }

    @Test
    void onlyCurlsLastAttemptCounts() {
        String retried = UNAVAILABLE + "Warning: Problem : HTTP error. Will retry in 1 seconds. 1 retries left.\n";
        assertThat(causeOf(retried + "The archive is stale\n")).isEqualTo(Cause.UNKNOWN);
        assertThat(causeOf(retried + UNAVAILABLE)).isEqualTo(Cause.HTTP_5XX);
    }

    @Test
    void aWarningCountsOnlyWhenASymptomFollows() {
        String warning = "Fetching\nWARNING: https://example.com/main: network error\n";
        assertThat(causeOf(warning + "The archive is stale\n")).isEqualTo(Cause.UNKNOWN);
        assertThat(causeOf(warning + "  git (no such package):\n")).isEqualTo(Cause.NETWORK);
    }
}
