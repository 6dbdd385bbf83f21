package dev.mulligan.app.classify;

import dev.mulligan.classify.Explanation;

/** What became of one log. */
sealed interface Answer {
    record Explained(String name, Explanation explanation) implements Answer {}

    record Unreadable(String name, String reason) implements Answer {}
}
