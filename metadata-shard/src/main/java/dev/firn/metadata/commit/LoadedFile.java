package dev.firn.metadata.commit;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.store.Sql;

/**
 * A staged file that COPY has read into a table.
 *
 * @param forced whether it may be loaded although it has been before
 * @param details what the table's load history shows of it
 */
public record LoadedFile(String name, String checksum, boolean forced, String details) {
    /** A file that gave no rows. It appears in the history, and may be loaded again. */
    public static LoadedFile failed(String name, String details) {
        return new LoadedFile(name, "", true, details);
    }

    public boolean isRecorded(Sql sql, long tableId) {
        return sql.number(
                        "SELECT 1 FROM loaded_files WHERE table_id = ? AND name = ? AND checksum = ?",
                        tableId,
                        name,
                        checksum)
                .isPresent();
    }

    void insert(Sql sql, long tableId) {
        int added =
                sql.update("INSERT INTO loaded_files VALUES (?, ?, ?) ON CONFLICT DO NOTHING", tableId, name, checksum);
        if (added == 0 && !forced) {
            throw ErrorCode.CONCURRENT_CHANGE.error(
                    "File '" + name + "' was loaded by another statement meanwhile. Nothing was loaded twice.");
        }
        sql.update("INSERT INTO load_history VALUES (?, ?)", tableId, details);
    }
}
