package dev.mulligan.app.flaky;

import dev.mulligan.app.cli.Command;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.cli.Usage;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.host.Problem;
import java.util.List;

/** {@code mulligan flaky}. */
public final class FlakyCommand implements Command {
    @Override
    public String name() {
        return "flaky";
    }

    @Override
    public Usage usage() {
        return new Usage("Record test reports, and rank flaky tests and jobs by their cost.", "", "");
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
