package dev.firn.metadata.version;

import dev.firn.metadata.store.Sql;

/**
 * How far back the history of a table, a schema or a database goes. Both commits only move forward.
 *
 * @param earliest the first that Time Travel may read
 * @param earliestWhole the first whose references are all still there
 */
public record Horizon(long earliest, long earliestWhole) {
    public static Horizon of(Sql sql, long tableId) {
        return sql.first(
                        "SELECT earliest_commit, earliest_whole FROM table_horizons WHERE table_id = ?",
                        row -> new Horizon(row.getLong(1), row.getLong(2)),
                        tableId)
                .orElse(new Horizon(0, 0));
    }

    /** Moves a table's horizon up to this one, where it is behind. */
    public void advance(Sql sql, long tableId) {
        Horizon old = of(sql, tableId);
        long whole = Math.max(earliestWhole, old.earliestWhole);
        sql.update("""
                INSERT INTO table_horizons VALUES (?, ?, ?) ON CONFLICT (table_id)
                DO UPDATE SET earliest_commit = excluded.earliest_commit, earliest_whole = excluded.earliest_whole""", tableId, Math.max(whole, Math.max(earliest, old.earliest)), whole);
    }
}
