package dev.firn.compactor.compaction;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.compactor.rewrite.Urgency;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Picks neighbouring small partitions to merge. */
final class Merges {
    /** A partition of this size is as quick to scan, row for row, as a larger one. */
    private static final long SMALL_BYTES = 4 << 20;
    /** Rewriting this much costs about what having one more file does. */
    private static final long FILE_COST_BYTES = 256 << 10;

    private static final long MOST_GROUP_BYTES = 16 << 20;
    private static final int MOST_GROUP_PARTITIONS = 4096;
    private static final int WORTH_SAVING_WHEN_BUSY = 63;
    private static final int WORTH_SAVING_WHEN_QUIET = 4;

    private Merges() {}

    static boolean isSmall(PartitionVersion partition, int maxRows) {
        return partition.liveRows() <= maxRows / 2 && partition.bytes() < SMALL_BYTES;
    }

    /** Groups of neighbours that may all be merged, each of which fits one partition. */
    static List<List<PartitionVersion>> groups(
            List<PartitionVersion> partitions, Predicate<PartitionVersion> mayMerge, int maxRows, Urgency urgency) {
        List<List<PartitionVersion>> groups = new ArrayList<>();
        for (int from = 0; from < partitions.size(); ) {
            int to = from;
            for (long rows = 0, bytes = 0; to < partitions.size() && to - from < MOST_GROUP_PARTITIONS; to++) {
                PartitionVersion partition = partitions.get(to);
                rows += partition.liveRows();
                bytes += partition.bytes();
                if (!mayMerge.test(partition) || rows > maxRows || bytes > MOST_GROUP_BYTES) {
                    break;
                }
            }
            addBalanced(partitions.subList(from, to), urgency, groups);
            from = Math.max(to, from + 1);
        }
        int saved = groups.stream().mapToInt(group -> group.size() - 1).sum();
        int worthSaving = switch (urgency) {
            case BUSY -> WORTH_SAVING_WHEN_BUSY;
            case QUIET -> WORTH_SAVING_WHEN_QUIET;
            case NOW -> 1;
        };
        return saved >= worthSaving ? groups : List.of();
    }

    /** Leaves out a partition that outweighs the rest, so that a row is rewritten only as often as its file doubles. */
    private static void addBalanced(
            List<PartitionVersion> group, Urgency urgency, List<List<PartitionVersion>> groups) {
        if (group.size() < 2) {
            return;
        }
        PartitionVersion largest = Collections.max(group, Comparator.comparingLong(PartitionVersion::bytes));
        long rest = group.stream().mapToLong(PartitionVersion::bytes).sum() - largest.bytes();
        if (urgency == Urgency.NOW || largest.bytes() <= rest + FILE_COST_BYTES) {
            groups.add(group);
        } else {
            int position = group.indexOf(largest);
            addBalanced(group.subList(0, position), urgency, groups);
            addBalanced(group.subList(position + 1, group.size()), urgency, groups);
        }
    }
}
