package dev.mulligan.app.html;

import java.util.List;

/**
 * One finding, and what to do about it.
 *
 * @param tag a word or two for its kind, such as a cause
 * @param quotes lines from a log
 * @param command one to copy, or empty
 */
public record Card(
        Tone tone, String tag, String title, String detail, List<String> quotes, String nextStep, String command) {}
