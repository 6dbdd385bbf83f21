package dev.mulligan.app.setup;

import dev.mulligan.app.cli.Command;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.cli.Usage;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.host.Problem;
import java.util.List;

/** {@code mulligan init}. */
public final class InitCommand implements Command {
    @Override
    public String name() {
        return "init";
    }

    @Override
    public Usage usage() {
        return new Usage("Write a mulligan.yml and the gate workflow for this repository.", "", "");
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of();
    }

    @Override
    public int run(Invocation call) {
        throw new Problem("not built yet");
    }
}
