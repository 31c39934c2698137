package dev.firn.columnar.partition;

import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a statement wrote for one table. The files are durable, and no commit names them yet.
 *
 * @param added new partitions, in the order of their rows
 * @param changed existing partitions that have a new version, or none
 * @param newFiles the statistics of every file written, masks included, by key
 */
public record TableDelta(List<PartitionVersion> added, List<Change> changed, Map<String, FileStats> newFiles) {
    /** {@code after} is null when the partition has no row left. */
    public record Change(PartitionVersion before, @Nullable PartitionVersion after) {}

    public long addedRows() {
        return added.stream().mapToLong(PartitionVersion::rows).sum();
    }

    public long bytesWritten() {
        return Stream.concat(added.stream(), changed.stream().map(Change::after).filter(Objects::nonNull))
                .flatMap(version -> version.files().stream())
                .filter(file -> newFiles.containsKey(file.key()))
                .mapToLong(StoredFile::bytes)
                .sum();
    }
}
