package dev.mulligan.app.setup;

import dev.mulligan.app.cli.Command;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.cli.Usage;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.host.Problem;
import java.util.List;

/** {@code mulligan doctor}. */
public final class DoctorCommand implements Command {
    @Override
    public String name() {
        return "doctor";
    }

    @Override
    public Usage usage() {
        return new Usage("Check the set-up, and give the fix for each fault.", "", "");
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
