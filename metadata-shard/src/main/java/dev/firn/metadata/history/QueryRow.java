package dev.firn.metadata.history;

import java.time.Instant;

/**
 * A finished statement.
 *
 * @param commit the latest commit when it finished, which is where AT(STATEMENT) leads if it committed nothing itself
 * @param details everything else about it, in a form of the caller's choosing
 */
public record QueryRow(String statementId, long sessionId, String user, Instant ended, long commit, String details) {}
