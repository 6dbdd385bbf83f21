package dev.mulligan.classify;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            read tcp 10.0.0.7:%s->192.0.2.1:443: connection reset by peer | 50122                     | 998
            dial tcp %s:443: i/o timeout                                   | 192.0.2.1                 | 198.51.100.24
            at %s HTTP 503                                                 | 2030-01-01T10:00:00.5Z    | 2031-12-30T23:59:01Z
            HTTP 503, date: %s GMT                                         | Tue, 01 Jan 2030 10:00:00 | Sun, 10 Feb 2030 11:02:03
            curl: (28) Operation timed out after %s milliseconds           | 5001                      | 998
            API Error: 529 {"request_id":"%s"}                             | req_011CVxyzAbCdEf        | req_99zzQQkkLmNoPq
            HTTP 500 for job %s                                            | 123e4567-e89b-12d3-a456-426614174000 | ffffffff-aaaa-4bbb-8ccc-ddddeeeeffff
            cp: cannot stat '/tmp/%s/app': No such file or directory       | tmp.Xa9fQ                 | tmp.zzKw1
            run.sh: line 3: %s Segmentation fault      ./cart              | 812                       | 40123
            --- FAIL: TestTotal (%s)                                       | 0.00s                     | 12.31s
            error: no stamp for commit %s                                  | 9fceb02                   | 1a410ef
            %s                                                             | not ok 1 - a~not ok 2 - b | not ok 1 - b~not ok 2 - a
            """)
    void isTheSameAcrossRuns(String log, String once, String again) {
        assertThat(fingerprint(log, once)).isEqualTo(fingerprint(log, again));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            The requested URL returned error: %s                   | 502       | 503
            {"status":%s}                                          | 502       | 503
            Could not resolve host: %s.example.com                 | a         | b
            --- FAIL: TestCase%s (0.00s)                           | 1         | 2
            not ok 1 - a~not ok 2 - %s~not ok 3 - c                | b         | x
            error[E%s]: mismatched types                           | 0308      | 0309
            error[E0308]: mismatched types~ --> src/%s.rs:1:1      | cart      | shop
            No matching version found for cart@%s                  | 1.0.0     | 2.0.0
            cp: cannot stat '/tmp/tmp.Xa9fQ/%s': No such file or directory | app | lib
            npm error code E404~npm error 404 Not Found - GET https://example.com/%s~npm error 404 | cart | shop
            %s~Exporting stopped                                   | no title  | no author
            """)
    void differsForDifferentFailures(String log, String one, String other) {
        assertThat(fingerprint(log, one)).isNotEqualTo(fingerprint(log, other));
    }

    private static String fingerprint(String log, String value) {
        return Logs.CLASSIFIER.classify(log.formatted(value).replace('~', '\n')).fingerprint();
    }
}
