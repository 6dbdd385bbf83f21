package dev.mulligan.app.classify;

import dev.mulligan.app.cli.Command;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.cli.Usage;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.host.Problem;
import java.util.List;

/** {@code mulligan classify}. */
public final class ClassifyCommand implements Command {
    @Override
    public String name() {
        return "classify";
    }

    @Override
    public Usage usage() {
        return new Usage("Find why a log's job failed, and whether a retry would help.", "LOG...", "");
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Invocation.JSON, UserRules.SETTING);
    }

    @Override
    public int run(Invocation call) {
        throw new Problem("not built yet");
    }
}
