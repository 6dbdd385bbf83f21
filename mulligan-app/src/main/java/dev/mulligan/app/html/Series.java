package dev.mulligan.app.html;

/** What one colour of a chart counts. */
public record Series(String name, Tone tone) {}
