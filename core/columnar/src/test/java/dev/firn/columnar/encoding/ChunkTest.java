package dev.firn.columnar.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.stats.ValueSummary;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ChunkTest {
    // Reused, as the writer and the scan reuse them, so that what one chunk leaves behind would show in the next.
    private final ChunkEncoder encoder = new ChunkEncoder();
    private final ChunkPacker packer = new ChunkPacker();
    private final LightForm unpacked = new LightForm();
    private final ChunkReader reader = new ChunkReader();

    @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyColumnRoundTripsWithinItsBounds(@ForAll long seed) {
        Random random = new Random(seed);
        Lane lane = Lane.values()[random.nextInt(3)];
        List<@Nullable Value> values = column(
                random,
                switch (lane) {
                    case INTEGER ->
                        random.nextInt(4) == 0
                                ? _ -> new Int128(random.nextInt(5) - 2, random.nextLong())
                                : longs(random);
                    case REAL -> reals(random);
                    case BYTES -> texts(random);
                });
        ValueSummary summary = new ValueSummary(true);
        Chunk chunk = store(lane, values, new TextDictionary(), summary);

        int first = random.nextInt(values.size());
        int[] some = IntStream.range(first, values.size())
                .filter(row -> row == first || random.nextInt(3) > 0)
                .toArray();
        RowBitmap gaps = new RowBitmap();
        gaps.fill(values.size());
        gaps.removeAll(random.longs(values.size() / 64)
                .map(bits -> Long.lowestOneBit(bits) << 30)
                .toArray());
        Rows spans = Objects.requireNonNull(gaps.takeSpans(new int[Batch.MAX_ROWS]));
        for (Rows rows : List.of(
                spans,
                Rows.range(0, values.size()),
                Rows.range(first, values.size() - first),
                Rows.listed(some, some.length))) {
            Vector read = reader.read(chunk, rows);
            assertThat(IntStream.range(0, rows.count())
                            .filter(index -> !Objects.equals(read.get(index), values.get(rows.list()[index]))))
                    .isEmpty();
        }

        List<Value> sorted = values.stream()
                .filter(Objects::nonNull)
                .map(Value.class::cast)
                .sorted()
                .toList();
        ColumnStats stats = summary.stats(0, DataType.VARCHAR);
        assertThat(stats.nullCount()).isEqualTo(values.size() - sorted.size());
        if (!sorted.isEmpty()) {
            int below = Objects.requireNonNull(stats.min()).compareTo(sorted.getFirst());
            int above = stats.max() == null ? 1 : stats.max().compareTo(sorted.getLast());
            assertThat(below).isNotPositive();
            assertThat(above).isNotNegative();
            assertThat(below == 0 && above == 0).isEqualTo(stats.exact());
            double distinct = Set.copyOf(sorted).size();
            assertThat((double) stats.distinct()).isBetween(0.85 * distinct - 1, 1.15 * distinct + 1);
            if (stats.max() instanceof Bytes max) {
                assertThat(Bytes.of(max.toString())).as("valid UTF-8").isEqualTo(max);
            }
        }
    }

    @Property(tries = 800, seed = "2", shrinking = ShrinkingMode.OFF)
    void filteringTheLightFormAgreesWithTestingEachValue(@ForAll long seed) {
        Random random = new Random(seed);
        boolean ofReals = random.nextBoolean();
        IntFunction<Value> source = ofReals ? reals(random) : longs(random);
        List<@Nullable Value> values = column(random, source);
        Chunk chunk = store(ofReals ? Lane.REAL : Lane.INTEGER, values, new TextDictionary(), new ValueSummary(true));
        long[] picks = random.ints(2 + random.nextInt(12), 0, values.size())
                .mapToLong(row -> ordered(source.apply(row)) + random.nextInt(3) - 1)
                .sorted()
                .distinct()
                .toArray();
        long last = picks[picks.length - 1];
        int form = random.nextInt(ofReals ? 3 : 4);
        IntegerSet set = switch (form) {
            case 0 -> IntegerSet.between(picks[0], last);
            case 1 -> IntegerSet.between(Long.MIN_VALUE, last);
            case 2 -> IntegerSet.allBut(last);
            default -> IntegerSet.of(picks);
        };
        Assume.that(set != null);
        boolean keepNulls = random.nextBoolean();
        int[] expected = IntStream.range(0, values.size())
                .filter(row -> values.get(row) instanceof Value value
                        ? switch (form) {
                            case 0 -> ordered(value) >= picks[0] && ordered(value) <= last;
                            case 1 -> ordered(value) <= last;
                            case 2 -> ordered(value) != last;
                            default -> Arrays.binarySearch(picks, ordered(value)) >= 0;
                        }
                        : keepNulls)
                .toArray();

        RowBitmap selected = new RowBitmap();
        selected.fill(values.size());
        chunk.keep(Objects.requireNonNull(set), keepNulls, selected);
        int[] kept = new int[values.size() + 64];
        assertThat(Arrays.copyOf(kept, selected.takeRows(kept))).isEqualTo(expected);
    }

    @Test
    void blocksShareADictionaryUntilItIsFullAndThenHoldTextAsItIs() {
        TextDictionary dictionary = new TextDictionary();
        List<Boolean> coded = new ArrayList<>();
        for (int prefix : List.of(1, 2, 3, 1)) {
            List<@Nullable Value> values = new ArrayList<>();
            for (int row = 0; row < 50_000; row++) {
                values.add(Bytes.of(prefix + "-" + row / 2));
            }
            Chunk chunk = store(Lane.BYTES, values, dictionary, new ValueSummary(true));
            coded.add(chunk.dictionary() != null);
            assertThat(reader.read(chunk, Rows.range(49_999, 1)).get(0)).isEqualTo(values.getLast());
        }
        assertThat(coded).containsExactly(true, true, false, true);
    }

    private static long ordered(Value value) {
        return value instanceof Real(double real) ? Real.toOrderedBits(real) : ((Int128) value).low();
    }

    private Chunk store(Lane lane, List<@Nullable Value> values, TextDictionary dictionary, ValueSummary summary) {
        List<Vector> vectors = new ArrayList<>();
        for (int from = 0; from < values.size(); from += 1999) {
            VectorBuffer buffer = VectorBuffer.of(lane);
            values.subList(from, Math.min(values.size(), from + 1999)).forEach(buffer::append);
            vectors.add(buffer.view());
        }
        packer.unpack(packer.pack(encoder.encode(vectors, dictionary, summary)), unpacked);
        return new Chunk(unpacked.copyOutsideHeap(), dictionary::entries);
    }

    private static List<@Nullable Value> column(Random random, IntFunction<Value> source) {
        int rows = random.nextInt(8) == 0
                ? 17_000 + random.nextInt(64)
                : 1 + random.nextInt(random.nextBoolean() ? 70 : 3000);
        double nullShare = List.of(0.0, 0.0, 0.0, 0.05, 0.9, 1.0).get(random.nextInt(6));
        int meanRun = random.nextInt(4) == 0 ? 100 : 1;
        List<@Nullable Value> values = new ArrayList<>();
        Value value = source.apply(0);
        for (int row = 0; row < rows; row++) {
            value = random.nextInt(meanRun) == 0 ? source.apply(row) : value;
            values.add(random.nextDouble() < nullShare ? null : value);
        }
        return values;
    }

    private static IntFunction<Value> longs(Random random) {
        int bits = List.of(0, 1, 2, 4, 8, 9, 16, 17, 32, 33, 63, 64).get(random.nextInt(12));
        long base = List.of(0L, -1000L, Long.MIN_VALUE, Long.MAX_VALUE - 100).get(random.nextInt(4));
        long step = List.of(1L, 1L, 100L, 1_000_000_000L).get(random.nextInt(4));
        long slope = List.of(0L, 0L, 1L, -70_000L).get(random.nextInt(4));
        return row -> Int128.of(base + step * (slope * row + (bits == 0 ? 0 : random.nextLong() >>> -bits)));
    }

    private static IntFunction<Value> reals(Random random) {
        double[] odd = {
            0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MAX_VALUE, Double.MIN_VALUE, 0x1p63, -1.5
        };
        int form = random.nextInt(4);
        int oddCount = 1 + random.nextInt(odd.length);
        return _ -> new Real(
                switch (form) {
                    case 0 -> random.nextGaussian();
                    case 1 -> random.nextInt(-100_000, 100_000) / 100.0;
                    case 2 -> (double) random.nextLong();
                    default -> odd[random.nextInt(oddCount)];
                });
    }

    private static IntFunction<Value> texts(Random random) {
        String[] letters = {"a", "\0", "\u007f", "é", "ÿ", "語", "\ud7ff", "😀"};
        String prefix = letters[random.nextInt(letters.length)].repeat(random.nextBoolean() ? 0 : random.nextInt(70));
        int maxLetters = 1 + random.nextInt(random.nextBoolean() ? 3 : 12);
        return _ -> Bytes.of(prefix
                + random.ints(random.nextInt(maxLetters), 0, letters.length)
                        .mapToObj(letter -> letters[letter])
                        .collect(Collectors.joining()));
    }
}
