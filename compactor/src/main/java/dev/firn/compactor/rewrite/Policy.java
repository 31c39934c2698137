package dev.firn.compactor.rewrite;

import dev.firn.columnar.meter.Meter;
import dev.firn.columnar.partition.PartitionVersion;
import java.util.List;
import java.util.Optional;

/** Decides which partitions of a table are worth rewriting. */
public interface Policy {
    /** The name under which TABLE_VERSIONS lists its work. */
    String operation();

    /** Counts this node's tables that have such work left. */
    Meter backlog();

    Meter bytesWritten();

    /** Jobs with no input in common, which are committed together. It is asked again until it gives none. */
    List<Job> plan(Survey survey);

    /** All the partitions, if this policy keeps the table in an order of its own, in which neighbours may be merged. */
    default Optional<List<PartitionVersion>> order(Survey survey) {
        return Optional.empty();
    }
}
