package dev.firn.metadata.transaction;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.commit.LoadedFile;
import dev.firn.metadata.commit.TableCommit;
import dev.firn.metadata.commit.TableCommit.Effect;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.version.PartitionEntry;
import dev.firn.metadata.version.PartitionLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A transaction's uncommitted changes to one table, folded together. Partitions are known by their base file. */
final class PendingTable {
    /** The committed versions that the transaction has replaced or removed. */
    private final Map<String, PartitionVersion> superseded = new LinkedHashMap<>();
    /** The versions that the transaction has made and that still stand. */
    private final Map<String, PartitionVersion> own = new LinkedHashMap<>();

    private final Map<String, FileStats> newFiles = new HashMap<>();
    private final List<Effect> effects = new ArrayList<>();
    private final List<LoadedFile> loads = new ArrayList<>();
    private boolean forgetsLoads;

    void add(TableWrite write, List<TableDelta.Change> changes, List<Effect> statements) {
        changes.forEach(change -> requireCurrent(change.before()));
        for (TableDelta.Change change : changes) {
            String key = change.before().base().key();
            if (!own.containsKey(key)) {
                superseded.put(key, change.before());
            }
            own.compute(key, (_, _) -> change.after());
        }
        write.delta().added().forEach(version -> own.put(version.base().key(), version));
        newFiles.putAll(write.delta().newFiles());
        effects.addAll(statements);
        if (write.overwrites()) {
            forgetsLoads = true;
            loads.clear();
        }
        loads.addAll(write.loads());
    }

    /** Statements that run at once in one session share its transaction, and so its locks. */
    private void requireCurrent(PartitionVersion version) {
        String key = version.base().key();
        boolean touched = superseded.containsKey(key) || newFiles.containsKey(key);
        if (touched && !version.equals(own.get(key))) {
            throw ErrorCode.CONCURRENT_CHANGE.error(
                    "Another statement of this transaction changed the same rows meanwhile. Run this one again.");
        }
    }

    List<PartitionVersion> superseded() {
        return List.copyOf(superseded.values());
    }

    /** The transaction's own versions, as if committed at 0. */
    PartitionLog ownPartitions(Sql sql) {
        List<PartitionEntry> entries = new ArrayList<>();
        for (PartitionVersion version : own.values()) {
            Map<String, byte[]> stats = new HashMap<>();
            for (StoredFile file : version.files()) {
                FileStats fresh = newFiles.get(file.key());
                stats.put(file.key(), fresh == null ? PartitionLog.fileStats(sql, file.key()) : fresh.toBytes());
            }
            entries.add(new PartitionEntry(entries.size(), entries.size(), 0, PartitionEntry.NOT_YET, version, stats));
        }
        return new PartitionLog(0, entries, Map.of());
    }

    boolean hasLoaded(LoadedFile file, BooleanSupplier isCommitted) {
        return loads.stream()
                        .anyMatch(load -> load.name().equals(file.name())
                                && load.checksum().equals(file.checksum()))
                || (!forgetsLoads && isCommitted.getAsBoolean());
    }

    TableCommit toCommit(long tableId) {
        List<PartitionVersion> added = own.values().stream()
                .filter(version -> !superseded.containsKey(version.base().key()))
                .toList();
        List<TableDelta.Change> changed = superseded.values().stream()
                .map(before ->
                        new TableDelta.Change(before, own.get(before.base().key())))
                .toList();
        Map<String, FileStats> files = new HashMap<>(newFiles);
        files.keySet().removeAll(unusedFiles(true));
        return new TableCommit(
                tableId, new TableDelta(added, changed, files), List.copyOf(effects), forgetsLoads, List.copyOf(loads));
    }

    /** The files that the transaction wrote and that no commit names, once it has ended in that way. */
    Set<String> unusedFiles(boolean committed) {
        Set<String> unused = new HashSet<>(newFiles.keySet());
        if (committed) {
            own.values().forEach(version -> version.files().forEach(file -> unused.remove(file.key())));
        }
        return unused;
    }
}
