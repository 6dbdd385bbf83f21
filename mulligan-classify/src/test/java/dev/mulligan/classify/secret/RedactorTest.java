package dev.mulligan.classify.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactorTest {
    private static final String VALUE = "pl@in/vålue";
    private static final String TOKEN = "ghp_" + "a1B2".repeat(9);
    private static final String KEY = "-----BEGIN PRIVATE KEY-----\n" + "c2VjcmV0".repeat(8) + "\n"
            + "c2VjcmV0".repeat(8) + "\n-----END PRIVATE KEY-----";

    private final Redactor redactor = Redactor.of(
            Map.of("DEPLOY_TOKEN", VALUE, "TOKEN_FILE", "/run/token", "USE_TOKEN", "true", "PWD", "/src/app"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            key pl@in/vålue and pl%40in%2Fv%C3%A5lue       | key *** and ***
            GET https://me:hunter2@example.com/a@b         | GET https://me:***@example.com/a@b
            https://example.com/a?x=1&access_token=abcd&y  | https://example.com/a?x=1&access_token=***&y
            > Authorization: Basic bWU6aHVudGVyMg==        | > Authorization: Basic ***
            x-api-key: 0123456789abcdef                    | x-api-key: ***
            {"password": "correcthorse", "user": "me"}     | {"password": "***", "user": "me"}
            curl -u me:hunter2 --password hunter2          | curl -u me:*** --password ***
            key sk-ant-api03-abcdefghijklmnop refused      | key *** refused
            curl -fsSu me:hunter2 -b id=abc example.com    | curl -fsSu me:*** -b *** example.com
            docker login -u me -p hunter2; mysql -phunter2 | docker login -u me -p *** mysql -p***
            sshpass -p hunter2 x --password 'two words'    | sshpass -p *** x --password '***'
            -H "X-Api-Key: abcdefghij" -H 'X-Auth-Token:abcdefghij' | -H "X-Api-Key: ***" -H 'X-Auth-Token:***'
            {"password": "correct horse", "auth":"bWU6aHU="} | {"password": "***", "auth":"***"}
            { secret: 'two words', :token=>"abcd" }        | { secret: '***', :token=>"***" }
            {\\"password\\":\\"two words\\"}                   | {\\"password\\":\\"***\\"}
            api_key = "letters"                            | api_key = "***"
            password: correcthorse                         | password: ***
            <password>correct horse</password>             | <password>***</password>
            OPTS=-x,DB_PASS=hunter2 STRIPE_KEY=abcdef CI=github | OPTS=-x,DB_PASS=*** STRIPE_KEY=*** CI=github
            SECRET_KEY_BASE: abcdefgh                      | SECRET_KEY_BASE: ***
            Server=db;Pwd=hunter2;                         | Server=db;Pwd=***;
            postgres://me:hun/ter2@db/app?jwt=abcd         | postgres://me:***@db/app?jwt=***
            https:\\/\\/me:hunter2@example.com               | https:\\/\\/me:***@example.com
            keytool -storepass hunter2; twine upload -p hunter2 | keytool -storepass *** twine upload -p ***
            machine example.com login me password hunter2  | machine example.com login me password ***
            http://localhost:4873/@scope/a                 | http://localhost:4873/@scope/a
            Unexpected token: 'else'                       | Unexpected token: 'else'
            BAD_TOKEN: expired today, TOKEN_FILE=/run/a    | BAD_TOKEN: expired today, TOKEN_FILE=/run/a
            mkdir -p build; mysql -p -h db                 | mkdir -p build; mysql -p -h db
            invalid token: expired                         | invalid token: expired
            true /run/token /src/app task-runner-for-everything | true /run/token /src/app task-runner-for-everything
            ssh://git@example.com:22/app.git               | ssh://git@example.com:22/app.git
            GET /?to=https%3A%2F%2Fme%3Aswordfish%40example.com%2F | GET /?to=https%3A%2F%2Fme%3A***%40example.com%2F
            GET /?to=https%3A%2F%2Fexample.com%3A8080%2F%40scope   | GET /?to=https%3A%2F%2Fexample.com%3A8080%2F%40scope
            user: me, password: swordfish, host: db                | user: me, password: ***, host: db
            invalid username or password: check them both          | invalid username or password: check them both
            field password: required by the form                   | field password: required by the form
            """)
    void masksSecretsAndNothingElse(String text, String expected) {
        assertThat(redactor.redact(text)).isEqualTo(expected);
    }

    @Property(seed = "8", tries = 60)
    void aStreamLosesItsSecretsWhereverTheyFall(
            @ForAll @IntRange(min = -300, max = 300) int offset,
            @ForAll("blockEdges") int edge,
            @ForAll boolean oneLine)
            throws IOException {
        String filler = (oneLine ? "word,data," : "word data\n").repeat(80_000);
        String before = filler.substring(0, edge + offset) + " ";
        String secrets = TOKEN + " " + VALUE + "\n" + KEY + "\n";
        assertThat(copy((before + secrets + filler).getBytes(UTF_8)))
                .isEqualTo(
                        (before + "*** ***\n-----BEGIN PRIVATE KEY-----***\n\n\n-----END PRIVATE KEY-----\n" + filler)
                                .getBytes(UTF_8));
    }

    @Provide
    Arbitrary<Integer> blockEdges() {
        return Arbitraries.of(400, 240 << 10, 248 << 10, 256 << 10, 480 << 10, 496 << 10);
    }

    @Test
    void bytesThatAreNoTextPassUnchanged() throws IOException {
        byte[] noise = new byte[600_000];
        new Random(9).nextBytes(noise);
        assertThat(copy(noise)).isEqualTo(noise);
    }

    private byte[] copy(byte[] input) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new StreamRedactor(redactor).copy(new ByteArrayInputStream(input), out);
        return out.toByteArray();
    }
}
