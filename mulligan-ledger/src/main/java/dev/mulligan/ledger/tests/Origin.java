package dev.mulligan.ledger.tests;

/**
 * What was tested. A failure and a pass prove a flake only if they have one origin, and it is clean.
 *
 * @param project {@code owner/name} in lower case, wherever that is known
 * @param variant tells apart runs of one commit that may rightly differ, such as the legs of a matrix
 * @param clean whether the work tree was the commit, unchanged
 */
public record Origin(String project, String commit, String variant, boolean clean) {}
