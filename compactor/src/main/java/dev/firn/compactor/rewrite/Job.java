package dev.firn.compactor.rewrite;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.FileStats;
import dev.firn.sql.plan.Plan;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Partitions to read, and write again as new ones, which take their places in the table's order.
 *
 * @param arrange given a scan of all the table's columns, with ids from 0, gives the same rows and columns in the order
 *     in which to store them
 * @param label may add to the statistics of each new file
 * @param isGain sees what was written. If it says no, that is thrown away, and the policy must not ask for it again
 */
public record Job(
        List<PartitionVersion> inputs,
        Function<Plan.Scan, Plan> arrange,
        int maxPartitionRows,
        UnaryOperator<FileStats> label,
        Predicate<TableDelta> isGain) {
    public Job(
            List<PartitionVersion> inputs,
            Function<Plan.Scan, Plan> arrange,
            int maxPartitionRows,
            UnaryOperator<FileStats> label) {
        this(inputs, arrange, maxPartitionRows, label, _ -> true);
    }

    /** Keeps the order of the rows. */
    public static Job inOrder(List<PartitionVersion> inputs, int maxPartitionRows, Predicate<TableDelta> isGain) {
        return new Job(inputs, scan -> scan, maxPartitionRows, UnaryOperator.identity(), isGain);
    }
}
