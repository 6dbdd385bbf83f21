package dev.mulligan.app.backtest;

import dev.mulligan.app.cli.Command;
import dev.mulligan.app.cli.Invocation;
import dev.mulligan.app.cli.Usage;
import dev.mulligan.app.config.Setting;
import dev.mulligan.app.host.Problem;
import java.util.List;

/** {@code mulligan backtest}. */
public final class BacktestCommand implements Command {
    @Override
    public String name() {
        return "backtest";
    }

    @Override
    public Usage usage() {
        return new Usage("Replay a repository's past failures: would the gate have decided better?", "", "");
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
