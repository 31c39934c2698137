package dev.firn.metadata.commit;

import dev.firn.metadata.history.Origin;
import java.util.List;

/**
 * A transaction's changes to data. However often it is sent, it takes effect at most once.
 *
 * @param id the transaction's id, which tells its lease
 * @param origin the statement that commits it
 */
public record CommitRequest(long id, Origin origin, List<TableCommit> tables) {}
