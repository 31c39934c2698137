package dev.firn.warehouse.fragment;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.stats.Bounds;
import dev.firn.metadata.serial.Message;
import java.util.List;
import java.util.Map;

/**
 * What every node of a team is given.
 *
 * @param partitions all that each scan reads, on whichever node, by its source number
 * @param zoneKeys for each scan that is read in zones, by the id of its exchange: the key's bounds in those partitions
 */
public record Job(
        Fragment fragment,
        Map<Integer, List<PartitionVersion>> partitions,
        Map<Integer, List<Bounds>> zoneKeys,
        Team team)
        implements Message {
    public Job(Fragment fragment, Map<Integer, List<PartitionVersion>> partitions, Team team) {
        this(fragment, partitions, Map.of(), team);
    }

    public List<PartitionVersion> partitionsOf(int source) {
        return partitions.getOrDefault(source, List.of());
    }
}
