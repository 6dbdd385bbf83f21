package dev.mulligan.app.gate;

import dev.mulligan.app.cli.Command;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.cli.Usage;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.host.Problem;
import java.util.List;

/** {@code mulligan gate}. */
public final class GateCommand implements Command {
    @Override
    public String name() {
        return "gate";
    }

    @Override
    public Usage usage() {
        return new Usage("Decide whether a failed GitHub Actions run deserves a rerun.", "", "");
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
