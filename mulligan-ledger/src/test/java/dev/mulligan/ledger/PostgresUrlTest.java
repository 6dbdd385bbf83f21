package dev.mulligan.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class PostgresUrlTest {
    @Property(seed = "10", tries = 200)
    void anyPasswordSurvivesAndIsNeverShown(
            @ForAll @StringLength(max = 20) @net.jqwik.api.constraints.CharRange(from = ' ', to = 'é')
                    String password) {
        PostgresUrl url = PostgresUrl.parse("postgres://ci:"
                + URLEncoder.encode(password, UTF_8).replace("+", "%20") + "@a:1,b:2/db?sslmode=require");
        assertThat(url.properties()).isEqualTo(Map.of("user", "ci", "password", password, "sslmode", "require"));
        assertThat(url).hasToString("postgresql://a:1,b:2/db");
    }

    @Test
    void aPasswordNeedNotBeEncoded() {
        for (String password : List.of("p@ss", "a/b?c=d", "123/x", "p@ss/x", "a:b#c")) {
            PostgresUrl url = PostgresUrl.parse("postgresql://ci:" + password + "@[::1]:5/db");
            assertThat(url.properties()).isEqualTo(Map.of("user", "ci", "password", password));
            assertThat(url).hasToString("postgresql://[::1]:5/db");
        }
    }

    @Test
    void anAtSignAmongTheParametersDoesNotStartTheHost() {
        for (String login : List.of("", "ci:old@")) {
            PostgresUrl url = PostgresUrl.parse("postgresql://" + login + "db:5432/ci?user=me@corp&password=secret");
            assertThat(url.properties()).isEqualTo(Map.of("user", "me@corp", "password", "secret"));
            assertThat(url).hasToString("postgresql://db:5432/ci");
        }
    }

    @Test
    void anotherSchemeIsRefusedWithTheRightForm() {
        assertThatThrownBy(() -> PostgresUrl.parse("mysql://me:secret@host/db"))
                .hasMessageContaining("postgresql://USER")
                .hasMessageNotContaining("secret");
    }
}
