package dev.mulligan.core;

/**
 * One line that shows a cause.
 *
 * @param line its number in the log, from 1; 0 for a fact that stands in no log, such as an exit status
 * @param text the line without secrets or terminal codes
 * @param rule the id of the rule that found it
 */
public record EvidenceLine(long line, String text, String rule) {
    /** For example "line 12: connection reset". */
    public String quoted() {
        return line > 0 ? "line " + line + ": " + text : text;
    }
}
