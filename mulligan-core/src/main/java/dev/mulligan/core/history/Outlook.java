package dev.mulligan.core.history;

/**
 * What history says of one failure.
 *
 * @param chance that a rerun passes, from 0 to 1
 * @param job the earlier reruns of this job, however it had failed
 * @param sameFailure those of them that followed this very failure
 * @param neverRecovers whether that is enough to veto a rerun
 */
public record Outlook(double chance, Tally job, Tally sameFailure, boolean neverRecovers) {}
