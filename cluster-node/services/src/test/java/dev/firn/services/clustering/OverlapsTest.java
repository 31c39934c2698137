package dev.firn.services.clustering;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.firn.services.clustering.Overlaps.Range;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class OverlapsTest {
    @Property(tries = 300, seed = "11")
    void agreesWithComparingEveryPair(@ForAll @Size(max = 30) List<@IntRange(max = 99) Integer> codes) {
        List<Range<Integer>> ranges = codes.stream()
                .map(code -> new Range<>(Math.min(code / 10, code % 10), Math.max(code / 10, code % 10)))
                .toList();
        double overlaps = 0;
        double depths = 0;
        for (Range<Integer> range : ranges) {
            boolean constant = range.min().equals(range.max());
            overlaps += ranges.stream()
                            .filter(other -> other.min() < range.max() && range.min() < other.max())
                            .count()
                    - (constant ? 0 : 1);
            depths += IntStream.rangeClosed(2 * range.min() + (constant ? 0 : 1), 2 * range.max() - (constant ? 0 : 1))
                    .map(doubled -> depthAt(doubled / 2.0, ranges))
                    .max()
                    .orElseThrow();
        }

        Overlaps actual = new Overlaps(ranges, Comparator.naturalOrder());

        assertThat(actual.averageOverlaps()).isCloseTo(overlaps / Math.max(1, ranges.size()), within(1e-4));
        assertThat(actual.averageDepth()).isCloseTo(depths / Math.max(1, ranges.size()), within(1e-4));
    }

    private static int depthAt(double point, List<Range<Integer>> ranges) {
        long around = ranges.stream()
                .filter(range -> range.min() < point && point < range.max())
                .count();
        return (int) around + (ranges.stream().anyMatch(range -> range.min() == point && range.max() == point) ? 1 : 0);
    }

    @Test
    void deepBucketsAreLabelledByTheirUpperBound() {
        Overlaps overlaps =
                new Overlaps(Collections.nCopies(33, new Range<>(0, 1)), Comparator.<Integer>naturalOrder());

        assertThat(overlaps.histogram().lastEntry()).isEqualTo(Map.entry(64, 33));
    }
}
