package dev.mulligan.app.html;

/**
 * A figure at the top of a page.
 *
 * @param section the id of the section that it leads to, or empty
 */
public record Tile(String label, String value, String note, Tone tone, String section) {}
