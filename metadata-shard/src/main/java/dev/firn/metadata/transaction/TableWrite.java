package dev.firn.metadata.transaction;

import dev.firn.columnar.partition.TableDelta;
import dev.firn.metadata.commit.LoadedFile;
import dev.firn.metadata.history.RowCounts;
import java.util.List;
import java.util.Map;

/**
 * What one statement wrote to one table.
 *
 * @param overwrites whether the rows that the statement's snapshot held are removed first, and the load history with them
 */
public record TableWrite(TableDelta delta, RowCounts rows, boolean overwrites, List<LoadedFile> loads) {
    public static TableWrite insert(TableDelta delta) {
        return copy(delta, List.of());
    }

    public static TableWrite copy(TableDelta delta, List<LoadedFile> loads) {
        return new TableWrite(delta, RowCounts.ofInserted(delta.addedRows()), false, loads);
    }

    /** UPDATE, DELETE or MERGE, which lock the table before they take their snapshot. So do the next two. */
    public static TableWrite change(TableDelta delta, RowCounts rows) {
        return new TableWrite(delta, rows, false, List.of());
    }

    public static TableWrite overwrite(TableDelta delta) {
        return new TableWrite(delta, RowCounts.ofInserted(delta.addedRows()), true, List.of());
    }

    public static TableWrite truncate() {
        return overwrite(new TableDelta(List.of(), List.of(), Map.of()));
    }
}
