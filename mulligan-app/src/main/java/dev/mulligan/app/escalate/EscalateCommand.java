package dev.mulligan.app.escalate;

import dev.mulligan.app.cli.Command;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.cli.Usage;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.host.Problem;
import java.util.List;

/** {@code mulligan escalate}. */
public final class EscalateCommand implements Command {
    @Override
    public String name() {
        return "escalate";
    }

    @Override
    public Usage usage() {
        return new Usage("Hand a failure that Mulligan did not supervise to a person.", "", "");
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
