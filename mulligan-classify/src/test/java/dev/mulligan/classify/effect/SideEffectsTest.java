package dev.mulligan.classify.effect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mulligan.core.EvidenceLine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SideEffectsTest {
    static Stream<EffectTable.Entry> commandRules() {
        return EffectTable.read(EffectRules.TABLE).stream();
    }

    static Stream<EffectTable.Entry> outputRules() {
        return EffectTable.read(EffectSigns.TABLE).stream();
    }

    @ParameterizedTest
    @MethodSource("commandRules")
    void commandExamplesHold(EffectTable.Entry rule) {
        Function<String, Optional<EvidenceLine>> find =
                rule.kind().endsWith("name") ? SideEffects::inName : SideEffects::inScript;
        assertThat(rule.matches().size() + rule.misses().size()).isPositive();
        rule.matches().forEach(line -> assertThat(find.apply(line)).as(line).isPresent());
        rule.misses().forEach(line -> assertThat(find.apply(line)).as(line).isEmpty());
    }

    @ParameterizedTest
    @MethodSource("outputRules")
    void outputExamplesHold(EffectTable.Entry rule) throws IOException {
        for (String line : rule.matches()) {
            assertThat(shows(rule.kind(), line)).as(line).isTrue();
        }
        for (String line : rule.misses()) {
            assertThat(shows(rule.kind(), line)).as(line).isFalse();
        }
    }

    @Test
    void namesTheLineAndSkipsComments() {
        String script = "#!/bin/sh\r\n# npm publish comes last\r\nnpm ci\r\nif true; then npm \\\r\n  publish; fi\r\n";
        assertThat(SideEffects.inScript(script)).contains(new EvidenceLine(4, "npm publish", "package-publish"));
    }

    @ParameterizedTest
    @CsvSource(quoteCharacter = '`', textBlock = """
            SHIP="npm publish"; $SHIP,                              true
            NPM=npm; "${NPM}" publish,                              true
            export SHIP="npm ci && npm publish"; eval "$SHIP",      true
            RUN=npm; RUN="$RUN publish"; $RUN,                      true
            if a; then SUDO=; else SUDO=echo; fi; $SUDO git push,   true
            NPM=npm; $NPM ci,                                       false
            HINT="npm publish"; echo $HINT,                         false
            """)
    void followsACommandThatTheScriptKeepsInAVariable(String script, boolean hasEffect) {
        assertThat(SideEffects.inScript(script).isPresent()).isEqualTo(hasEffect);
    }

    @Test
    void aQuotedArgumentIsNoCommand() {
        assertThat(SideEffects.inCommands(
                        ShellScript.commandsOf(List.of("claude", "-p", "explain git push; npm publish"), 0)))
                .isEmpty();
    }

    @Property(seed = "7", tries = 300)
    void anEffectOnTheFirstLineIsFoundWhateverFollows(@ForAll("shellNoise") String noise) {
        assertThat(SideEffects.inScript("git push\n" + noise)).contains(new EvidenceLine(1, "git push", "git-push"));
    }

    @Provide
    Arbitrary<String> shellNoise() {
        return Arbitraries.strings().withChars("ab \t\n'\"\\$()`#;&|=").ofMaxLength(60);
    }

    private static boolean shows(String kind, String line) throws IOException {
        EffectSigns signs = SideEffects.inOutput(new ByteArrayInputStream(line.getBytes(UTF_8)));
        return switch (kind) {
            case "done" -> signs.done().isPresent();
            case "echo" -> signs.echoed().isPresent();
            default -> signs.unsent().contains(1L);
        };
    }
}
