package dev.mulligan.app.classify;

import dev.mulligan.app.config.Setting;

/** The {@code rules:} of {@code mulligan.yml}. */
public final class UserRules {
    public static final Setting<String> SETTING = Setting.tree("rules");

    private UserRules() {}
}
