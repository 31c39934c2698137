package dev.firn.metadata.shared;

import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When each warehouse has run, and on how many nodes. A warehouse with no open run is suspended. */
public final class WarehouseRuns {
    private static final Duration KEPT_FOR = Duration.ofDays(365);

    private final MetadataStore store;

    /**
     * A stretch of time at one size.
     *
     * @param resumed when the warehouse was resumed, which a change of size does not alter
     * @param active when a statement last used it
     * @param seen when a node last vouched that the cluster was up
     * @param ended null while it lasts
     */
    public record Run(
            long warehouseId,
            int nodes,
            Instant resumed,
            Instant started,
            Instant active,
            Instant seen,
            @Nullable Instant ended) {}

    public WarehouseRuns(MetadataStore store) {
        this.store = store;
    }

    public List<Run> open() {
        return store.read(sql -> sql.list("SELECT * FROM warehouse_runs WHERE ended_at IS NULL", WarehouseRuns::read));
    }

    /** The runs that overlap a span. */
    public List<Run> between(Instant from, Instant to) {
        return store.read(sql -> sql.list(
                "SELECT * FROM warehouse_runs WHERE started_at < ? AND (ended_at IS NULL OR ended_at > ?)",
                WarehouseRuns::read,
                to,
                from));
    }

    /** Sees to it that the warehouse runs on that many nodes. */
    public void resume(long warehouseId, int nodes, Instant now) {
        store.write(sql -> {
            Optional<Run> current = sql.first(
                    "SELECT * FROM warehouse_runs WHERE warehouse_id = ? AND ended_at IS NULL",
                    WarehouseRuns::read,
                    warehouseId);
            if (current.isPresent() && current.get().nodes() == nodes) {
                return 0;
            }
            sql.update(
                    "UPDATE warehouse_runs SET ended_at = ? WHERE warehouse_id = ? AND ended_at IS NULL",
                    now,
                    warehouseId);
            return sql.update(
                    "INSERT INTO warehouse_runs VALUES (?, ?, ?, ?, ?, ?, NULL)",
                    warehouseId,
                    nodes,
                    current.map(Run::resumed).orElse(now),
                    now,
                    now,
                    now);
        });
    }

    /** Ends the warehouse's run, unless it has been used after {@code idleSince}. */
    public void suspend(long warehouseId, Instant idleSince, Instant now) {
        store.write(sql -> sql.update(
                "UPDATE warehouse_runs SET ended_at = ? WHERE warehouse_id = ? AND ended_at IS NULL AND active_at <= ?",
                now,
                warehouseId,
                idleSince));
    }

    public void noteActive(long warehouseId, Instant time) {
        store.write(sql -> sql.update(
                "UPDATE warehouse_runs SET active_at = ? WHERE warehouse_id = ? AND ended_at IS NULL AND active_at < ?",
                time,
                warehouseId,
                time));
    }

    /** Vouches for the open runs. One last seen before {@code stale} ended then, since no node was up to see it. */
    public void renew(Instant stale, Instant now) {
        store.write(sql -> {
            sql.update("UPDATE warehouse_runs SET ended_at = seen_at WHERE ended_at IS NULL AND seen_at < ?", stale);
            sql.update("DELETE FROM warehouse_runs WHERE ended_at < ?", now.minus(KEPT_FOR));
            return sql.update("UPDATE warehouse_runs SET seen_at = ? WHERE ended_at IS NULL", now);
        });
    }

    private static Run read(ResultSet row) throws SQLException {
        return new Run(
                row.getLong(1),
                row.getInt(2),
                Sql.instant(row, 3),
                Sql.instant(row, 4),
                Sql.instant(row, 5),
                Sql.instant(row, 6),
                row.getObject(7) == null ? null : Sql.instant(row, 7));
    }
}
