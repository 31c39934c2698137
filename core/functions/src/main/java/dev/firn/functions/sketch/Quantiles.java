package dev.firn.functions.sketch;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantKind;
import dev.firn.columnar.variant.VariantNumber;
import dev.firn.functions.routine.Accumulator;
import dev.firn.functions.signature.SqlFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A t-digest: sorted clusters of values, small at the ends and large in the middle. A few hundred values stay exact. */
public abstract sealed class Quantiles implements Accumulator {
    private static final String TYPE = "tdigest";
    private static final int MAX_PENDING = 2048;
    /** A cluster spans at most one in this many steps of the scale, so about this many remain. */
    private static final int COMPRESSION = 400;

    private static final long CLUSTER_BYTES = 40;

    record Cluster(double mean, long weight) {}

    private List<Cluster> clusters = new ArrayList<>();
    private double[] pending = new double[4];
    private int pendingCount;

    /** APPROX_PERCENTILE_ACCUMULATE. */
    public static final class Adding extends Quantiles {
        public void update(double value) {
            add(value);
        }
    }

    /** APPROX_PERCENTILE_COMBINE. */
    public static final class Combining extends Quantiles {
        public void update(Bytes state) {
            absorb(read(state));
        }
    }

    final void add(double value) {
        if (pendingCount == MAX_PENDING) {
            settle();
        } else if (pendingCount == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingCount);
        }
        pending[pendingCount++] = value;
    }

    private List<Cluster> settle() {
        Arrays.sort(pending, 0, pendingCount);
        absorb(Arrays.stream(pending, 0, pendingCount)
                .mapToObj(value -> new Cluster(value, 1))
                .toList());
        pendingCount = 0;
        return clusters;
    }

    final void absorb(List<Cluster> more) {
        clusters.addAll(more);
        clusters.sort(Comparator.comparingDouble(Cluster::mean));
        if (clusters.size() <= 2 * COMPRESSION) {
            return;
        }
        double total = (double) totalWeight(clusters);
        List<Cluster> merged = new ArrayList<>();
        long seen = 0;
        double limit = 0;
        for (Cluster next : clusters) {
            if (seen + next.weight <= limit && Double.isFinite(next.mean - merged.getLast().mean)) {
                Cluster last = merged.removeLast();
                long weight = last.weight + next.weight;
                merged.add(new Cluster(last.mean + (next.mean - last.mean) * next.weight / weight, weight));
            } else if (!merged.isEmpty()
                    && Double.compare(next.mean, merged.getLast().mean) == 0
                    && !Double.isFinite(next.mean)) {
                merged.add(new Cluster(next.mean, merged.removeLast().weight + next.weight));
            } else {
                merged.add(next);
                double angle = Math.min(Math.PI, Math.acos(1 - 2 * seen / total) + Math.PI / COMPRESSION);
                // The first and last values stay by themselves, so that the extremes are exact.
                limit = seen == 0 ? 0 : Math.min(total - 1, total * (1 - Math.cos(angle)) / 2);
            }
            seen += next.weight;
        }
        clusters = merged;
    }

    private static long totalWeight(List<Cluster> clusters) {
        return clusters.stream().mapToLong(Cluster::weight).sum();
    }

    @Override
    public void merge(Accumulator other) {
        absorb(((Quantiles) other).settle());
    }

    @Override
    public Value result() {
        return States.write(
                TYPE,
                out -> settle().forEach(cluster -> out.addDouble(cluster.mean).addNumber(cluster.weight, 0)));
    }

    @Override
    public long retainedBytes() {
        return (clusters.size() + 2) * CLUSTER_BYTES + (long) pending.length * Double.BYTES;
    }

    private static List<Cluster> read(Bytes state) {
        List<Bytes> numbers = States.read(state, TYPE);
        List<Cluster> clusters = new ArrayList<>();
        for (int index = 0; index < numbers.size(); index += 2) {
            VariantKind kind = Variant.kind(numbers.get(index));
            if (index + 1 == numbers.size() || (kind != VariantKind.DOUBLE && !kind.isExactNumber())) {
                throw States.invalid(TYPE);
            }
            clusters.add(new Cluster(
                    VariantNumber.toDouble(numbers.get(index)), States.count(numbers.get(index + 1), 1L << 50, TYPE)));
        }
        return clusters;
    }

    @SqlFunction(
            value = "APPROX_PERCENTILE_ESTIMATE(state OBJECT, fraction FLOAT) -> FLOAT",
            doc = "A percentile from a state of APPROX_PERCENTILE.")
    public static @Nullable Double estimate(Bytes state, double fraction) {
        if (fraction < 0 || fraction > 1 || Double.isNaN(fraction)) {
            throw ErrorCode.BAD_ARGUMENT.error("A percentile must be from 0 to 1, not " + fraction);
        }
        List<Cluster> clusters = read(state);
        double wanted = fraction * (totalWeight(clusters) - 1);
        long seen = 0;
        double previousRank = 0;
        Cluster previous = null;
        for (Cluster cluster : clusters) {
            double rank = seen + (cluster.weight - 1) / 2.0;
            if (rank >= wanted) {
                return previous == null || rank == wanted || previous.mean == cluster.mean
                        ? cluster.mean
                        : previous.mean
                                + (cluster.mean - previous.mean) * (wanted - previousRank) / (rank - previousRank);
            }
            previous = cluster;
            previousRank = rank;
            seen += cluster.weight;
        }
        return previous == null ? null : previous.mean;
    }
}
