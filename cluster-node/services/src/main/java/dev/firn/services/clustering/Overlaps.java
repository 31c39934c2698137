package dev.firn.services.clustering;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * How the key ranges of partitions overlap. Ranges that only touch at an end are apart, and so are constant partitions
 * of one value.
 */
final class Overlaps {
    private static final int EXACT_BUCKETS = 16;

    private final int[] depths;
    private final int[] overlaps;
    private final int constants;

    /** A partition's least and greatest key. */
    record Range<K>(K min, K max) {}

    /** Works on a line of places, where key number k is at 2k and the gap after it at 2k + 1. */
    <K> Overlaps(List<Range<K>> ranges, Comparator<K> order) {
        TreeMap<K, Integer> places = new TreeMap<>(order);
        ranges.forEach(range -> List.of(range.min(), range.max()).forEach(key -> places.put(key, 0)));
        int size = 0;
        for (Map.Entry<K, Integer> place : places.entrySet()) {
            place.setValue(size);
            size += 2;
        }
        int[] first = new int[ranges.size()];
        int[] last = new int[ranges.size()];
        int[] constantsAt = new int[size + 1];
        int[] begun = new int[size + 1];
        int[] ended = new int[size + 1];
        for (int index = 0; index < ranges.size(); index++) {
            first[index] = Objects.requireNonNull(places.get(ranges.get(index).min()));
            last[index] = Objects.requireNonNull(places.get(ranges.get(index).max()));
            constantsAt[first[index]] += first[index] == last[index] ? 1 : 0;
            begun[first[index] + 1]++;
            ended[last[index]]++;
        }
        Arrays.parallelPrefix(begun, Integer::sum);
        Arrays.parallelPrefix(ended, Integer::sum);

        int[] deepest = new int[2 * size];
        for (int place = 0; place < size; place++) {
            int around = begun[place] - ended[place] + constantsAt[place];
            deepest[size + place] = around + Math.min(1, constantsAt[place]);
        }
        for (int node = size - 1; node > 0; node--) {
            deepest[node] = Math.max(deepest[2 * node], deepest[2 * node + 1]);
        }
        depths = new int[ranges.size()];
        overlaps = new int[ranges.size()];
        for (int index = 0; index < depths.length; index++) {
            int from = first[index];
            int to = last[index];
            overlaps[index] = begun[to] - ended[from] + (from == to ? constantsAt[from] : -1);
            depths[index] = from == to ? deepest[size + from] : greatest(deepest, size + from + 1, size + to);
        }
        constants = IntStream.of(constantsAt).sum();
    }

    /** The greatest of the leaves {@code [from, to)} of a binary tree of maxima. */
    private static int greatest(int[] tree, int from, int to) {
        int greatest = 0;
        for (int left = from, right = to; left < right; left = (left + 1) / 2, right /= 2) {
            greatest = Math.max(greatest, Math.max(tree[left], tree[right - 1]));
        }
        return greatest;
    }

    int partitions() {
        return depths.length;
    }

    int constantPartitions() {
        return constants;
    }

    double averageDepth() {
        return average(depths);
    }

    double averageOverlaps() {
        return average(overlaps);
    }

    /** Partitions by depth: each depth up to 16, then up to each power of two. */
    NavigableMap<Integer, Integer> histogram() {
        NavigableMap<Integer, Integer> histogram = new TreeMap<>();
        IntStream.rangeClosed(0, EXACT_BUCKETS).forEach(depth -> histogram.put(depth, 0));
        for (int depth : depths) {
            histogram.merge(depth <= EXACT_BUCKETS ? depth : 2 * Integer.highestOneBit(depth - 1), 1, Integer::sum);
        }
        return histogram;
    }

    private static double average(int[] values) {
        return Math.round(IntStream.of(values).average().orElse(0) * 10_000) / 10_000.0;
    }
}
