package dev.mulligan.app.proxy;

import dev.mulligan.app.cli.Command;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.cli.Usage;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.host.Problem;
import java.util.List;

/** {@code mulligan proxy}. */
public final class ProxyCommand implements Command {
    @Override
    public String name() {
        return "proxy";
    }

    @Override
    public Usage usage() {
        return new Usage("Put the policy and the breaker in front of an HTTP API.", "", "");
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
