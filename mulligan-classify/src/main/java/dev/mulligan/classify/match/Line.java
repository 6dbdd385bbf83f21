package dev.mulligan.classify.match;

/**
 * A line without its timestamp and escape sequences.
 *
 * @param number from 1; only LF ends a line
 */
public record Line(long number, String text) {}
