package dev.firn.metadata.commit;

import dev.firn.columnar.partition.TableDelta;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.history.RowCounts;
import java.util.List;

/**
 * All that a transaction does to one table.
 *
 * @param delta the statements' changes taken together
 * @param forgetsLoads whether the table was emptied, so that files loaded before can be loaded again
 */
public record TableCommit(
        long tableId, TableDelta delta, List<Effect> effects, boolean forgetsLoads, List<LoadedFile> loads) {
    /**
     * One statement's part.
     *
     * @param snapshot the commit at which it read the table's columns
     */
    public record Effect(Origin origin, long snapshot, RowCounts rows, long bytesWritten) {}
}
