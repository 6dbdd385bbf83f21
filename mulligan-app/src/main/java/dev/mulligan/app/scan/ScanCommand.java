package dev.mulligan.app.scan;

import dev.mulligan.app.cli.Command;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.cli.Usage;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.host.Problem;
import java.util.List;

/** {@code mulligan scan}. */
public final class ScanCommand implements Command {
    @Override
    public String name() {
        return "scan";
    }

    @Override
    public Usage usage() {
        return new Usage("Find burn loops in agents' logs.", "", "");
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
