package dev.firn.warehouse.fragment;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.metadata.serial.Message;
import java.util.List;
import java.util.Map;

/**
 * What every node of a team is given.
 *
 * @param partitions all that each scan reads, on whichever node, by its source number
 */
public record Job(Fragment fragment, Map<Integer, List<PartitionVersion>> partitions, Team team) implements Message {
    public List<PartitionVersion> partitionsOf(int source) {
        return partitions.getOrDefault(source, List.of());
    }
}
