package dev.mulligan.app.run;

import dev.mulligan.core.Decision;

/** Ends a run between two attempts. */
final class Halt extends Exception {
    private final Decision.Stop stop;

    Halt(Decision.Stop stop) {
        this.stop = stop;
    }

    Decision.Stop stop() {
        return stop;
    }
}
