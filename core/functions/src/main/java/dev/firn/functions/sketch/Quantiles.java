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
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A t-digest: sorted clusters of values, small at the ends and large in the middle. A few hundred values stay exact. */
public abstract sealed class Quantiles implements Accumulator {
    private static final String TYPE = "tdigest";
    private static final int MAX_PENDING = 2048;
    /** A cluster spans at most one in this many steps of the scale, so about this many remain. */
    private static final int COMPRESSION = 400;

    private static final double STEP_COSINE = Math.cos(Math.PI / COMPRESSION);
    private static final double STEP_SINE = Math.sin(Math.PI / COMPRESSION);
    private static final long CLUSTER_BYTES = 16;
    private static final long OBJECT_BYTES = 96;
    private static final long[] ONES =
            LongStream.generate(() -> 1).limit(MAX_PENDING).toArray();

    record Cluster(double mean, long weight) {}

    private double[] means = {};
    private long[] weights = {};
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

    private void settle() {
        Arrays.sort(pending, 0, pendingCount);
        absorb(pending, ONES, pendingCount);
        pendingCount = 0;
    }

    final void absorb(List<Cluster> more) {
        List<Cluster> sorted =
                more.stream().sorted(Comparator.comparingDouble(Cluster::mean)).toList();
        absorb(
                sorted.stream().mapToDouble(Cluster::mean).toArray(),
                sorted.stream().mapToLong(Cluster::weight).toArray(),
                sorted.size());
    }

    /** Takes in clusters that are in order. */
    private void absorb(double[] moreMeans, long[] moreWeights, int count) {
        double[] allMeans = new double[means.length + count];
        long[] allWeights = new long[allMeans.length];
        long total = 0;
        for (int at = 0, own = 0, other = 0; at < allMeans.length; at++) {
            boolean isOwn = other == count || (own < means.length && Double.compare(means[own], moreMeans[other]) <= 0);
            allMeans[at] = isOwn ? means[own] : moreMeans[other];
            allWeights[at] = isOwn ? weights[own++] : moreWeights[other++];
            total += allWeights[at];
        }
        means = allMeans;
        weights = allWeights;
        if (means.length > 2 * COMPRESSION) {
            compress((double) total);
        }
    }

    private void compress(double total) {
        int last = -1;
        long seen = 0;
        double limit = 0;
        for (int next = 0; next < means.length; next++) {
            double mean = means[next];
            long weight = weights[next];
            if (last >= 0 && seen + weight <= limit && Double.isFinite(mean - means[last])) {
                weights[last] += weight;
                means[last] += (mean - means[last]) * ((double) weight / weights[last]);
            } else if (last >= 0 && Double.compare(mean, means[last]) == 0 && !Double.isFinite(mean)) {
                weights[last] += weight;
            } else {
                means[++last] = mean;
                weights[last] = weight;
                // The cosine of an angle one step further on.
                double cosine = 1 - 2 * seen / total;
                double further =
                        cosine <= -STEP_COSINE ? -1 : cosine * STEP_COSINE - Math.sqrt(1 - cosine * cosine) * STEP_SINE;
                // The first and last values stay by themselves, so that the extremes are exact.
                limit = seen == 0 ? 0 : Math.min(total - 1, total * (1 - further) / 2);
            }
            seen += weight;
        }
        means = Arrays.copyOf(means, last + 1);
        weights = Arrays.copyOf(weights, last + 1);
    }

    private static long totalWeight(List<Cluster> clusters) {
        return clusters.stream().mapToLong(Cluster::weight).sum();
    }

    @Override
    public void merge(Accumulator accumulator) {
        Quantiles other = (Quantiles) accumulator;
        other.settle();
        absorb(other.means, other.weights, other.means.length);
    }

    @Override
    public Value result() {
        settle();
        return States.write(TYPE, out -> {
            for (int cluster = 0; cluster < means.length; cluster++) {
                out.addDouble(means[cluster]).addNumber(weights[cluster], 0);
            }
        });
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + means.length * CLUSTER_BYTES + (long) pending.length * Double.BYTES;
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
