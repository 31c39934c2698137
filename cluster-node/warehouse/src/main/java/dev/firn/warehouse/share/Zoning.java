package dev.firn.warehouse.share;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.stats.Bounds;
import dev.firn.sql.plan.Zones;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Cuts a key's values into zones along the partitions of a table that is stored in its order. A partition's keys go to
 * the worker that caches it. As nobody can take over a zone, what is past a worker's equal share goes to others.
 */
public final class Zoning {
    /** Reading that share of the rows a second time costs about as much as zones save. */
    private static final double MAX_SHARE_READ_TWICE = 0.25;

    private static final double MAX_OVERLOAD = 1.25;

    /** One partition's keys. */
    private record Stretch(long low, long high, int rows, int owner) {
        double middle() {
            return low / 2.0 + high / 2.0;
        }
    }

    private final List<Long> starts = new ArrayList<>();
    private final List<Integer> workers = new ArrayList<>();
    private final double[] loads;
    private final double share;

    private Zoning(int workerCount, double rows) {
        loads = new double[workerCount];
        share = rows / workerCount;
    }

    /** {@code keys} has each partition's bounds. Empty if the partitions overlap too much, or are too uneven. */
    public static Optional<Zones> of(
            List<PartitionVersion> partitions, List<Bounds> keys, Rendezvous owners, int workerCount) {
        List<Stretch> stretches = new ArrayList<>();
        for (int index = 0; index < partitions.size(); index++) {
            Bounds bounds = keys.get(index);
            PartitionVersion partition = partitions.get(index);
            stretches.add(new Stretch(
                    Zones.position(bounds.min()),
                    bounds.mayHaveValue() && bounds.max() == null ? Long.MAX_VALUE : Zones.position(bounds.max()),
                    partition.rows(),
                    owners.nodeOf(partition.base().key())));
        }
        stretches.sort(Comparator.comparingDouble(Stretch::middle));
        double rows = stretches.stream().mapToLong(Stretch::rows).sum();
        if (stretches.size() < 2 || rowsReadAgain(stretches, workerCount) > MAX_SHARE_READ_TWICE * rows) {
            return Optional.empty();
        }
        return new Zoning(workerCount, rows).cut(stretches);
    }

    /** A partition is read once more for each other one whose middle it covers, up to once by every worker. */
    private static double rowsReadAgain(List<Stretch> stretches, int workerCount) {
        double rows = 0;
        for (int index = 0; index < stretches.size(); index++) {
            Stretch stretch = stretches.get(index);
            long covered =
                    stretches
                            .subList(Math.max(0, index - workerCount), Math.min(stretches.size(), index + workerCount))
                            .stream()
                            .filter(other -> other.middle() >= stretch.low() && other.middle() <= stretch.high())
                            .count();
            rows += (double) stretch.rows() * (Math.min(covered, workerCount) - 1);
        }
        return rows;
    }

    private Optional<Zones> cut(List<Stretch> stretches) {
        double[] owned = new double[loads.length];
        stretches.forEach(stretch -> owned[stretch.owner()] += stretch.rows());
        for (Stretch stretch : stretches) {
            int worker = stretch.owner();
            owned[worker] -= stretch.rows();
            double given = give(stretch, 0, worker, share - loads[worker]);
            while (given < stretch.rows()) {
                int idlest = IntStream.range(0, loads.length)
                        .boxed()
                        .min(Comparator.comparingDouble(each -> loads[each] + owned[each]))
                        .orElseThrow();
                given += give(stretch, given, idlest, Math.max(1, share - loads[idlest] - owned[idlest]));
            }
        }
        return Arrays.stream(loads).anyMatch(load -> load > MAX_OVERLOAD * share)
                ? Optional.empty()
                : Optional.of(new Zones(
                        starts.stream().mapToLong(Long::longValue).toArray(),
                        workers.stream().mapToInt(Integer::intValue).toArray()));
    }

    /** Gives a worker up to {@code room} of a partition's rows after the first {@code skipped}, and says how many. */
    private double give(Stretch stretch, double skipped, int worker, double room) {
        double rows = Math.clamp(room, 0, stretch.rows() - skipped);
        double width = (double) stretch.high() - stretch.low();
        long start = skipped == 0 ? stretch.low() : (long) (stretch.low() + width * skipped / stretch.rows());
        if (rows > 0 && (workers.isEmpty() || (start > starts.getLast() && worker != workers.getLast()))) {
            starts.add(workers.isEmpty() ? Long.MIN_VALUE : start);
            workers.add(worker);
        }
        if (rows > 0) {
            loads[workers.getLast()] += rows;
        }
        return rows;
    }
}
