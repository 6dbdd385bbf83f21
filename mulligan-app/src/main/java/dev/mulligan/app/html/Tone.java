package dev.mulligan.app.html;

import java.util.Locale;

/** What a colour says. Words or shapes always say it too. */
public enum Tone {
    GOOD,
    WARN,
    BAD,
    PLAIN;

    /** This tone for a count above zero, and else none. */
    public Tone ifAny(long count) {
        return count > 0 ? this : PLAIN;
    }

    public String css() {
        return name().toLowerCase(Locale.ROOT);
    }
}
