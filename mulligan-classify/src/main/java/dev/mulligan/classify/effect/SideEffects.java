package dev.mulligan.classify.effect;

import dev.mulligan.core.EvidenceLine;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Looks for side effects in commands, scripts and their output. */
public final class SideEffects {
    private SideEffects() {}

    /** The first line of a shell script, or of one command, that has a side effect. Its text is not redacted. */
    public static Optional<EvidenceLine> inScript(String script) {
        return EffectRules.firstIn(ShellScript.commands(script));
    }

    /** The same for commands that are already split into words. */
    public static Optional<EvidenceLine> inCommands(List<ShellScript.Command> commands) {
        return EffectRules.firstIn(commands);
    }

    /** Whether it runs a command that is among its arguments, as {@code env} and {@code timeout} do. */
    public static boolean isWrapper(ShellScript.Command command) {
        return EffectRules.isWrapper(command.words());
    }

    /** The same for a name that a person gave to a step, a job or an action, such as "Deploy to staging". */
    public static Optional<EvidenceLine> inName(String name) {
        return EffectRules.inName(name);
    }

    /** What a log shows of side effects. It is read to its end. */
    public static EffectSigns inOutput(InputStream log) throws IOException {
        return EffectSigns.read(log);
    }
}
