package dev.firn.engine.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class GroupTableTest {
    private static Batch batch(List<Lane> lanes, List<List<Value>> rows) {
        BatchBuffer buffer = new BatchBuffer(lanes);
        rows.forEach(buffer::appendRow);
        return buffer.view();
    }

    /** Adds the rows in batches of any size, and then looks for them and for the others. */
    private static void check(List<Lane> lanes, List<List<Value>> rows, List<List<Value>> others, Random random) {
        GroupTable table = new GroupTable(lanes);
        table.expectSearchesInOrder();
        Map<List<Value>, Integer> model = new HashMap<>();
        for (int from = 0, to; from < rows.size(); from = to) {
            to = Math.min(rows.size(), from + 1 + random.nextInt(200));
            int[] ids = new int[to - from];
            table.add(batch(lanes, rows.subList(from, to)), ids);
            assertThat(ids)
                    .isEqualTo(rows.subList(from, to).stream()
                            .mapToInt(row -> model.computeIfAbsent(row, _ -> model.size()))
                            .toArray());
        }
        List<List<Value>> wanted = new ArrayList<>(rows);
        wanted.addAll(others);
        if (random.nextBoolean()) {
            Collections.shuffle(wanted, random);
        }
        int[] found = new int[wanted.size()];
        table.cursor().find(batch(lanes, wanted), found);
        assertThat(found)
                .isEqualTo(wanted.stream()
                        .mapToInt(row -> model.getOrDefault(row, -1))
                        .toArray());
    }

    @Property(tries = 200, seed = "2", shrinking = ShrinkingMode.OFF)
    void keysInOrderKeepTheirIdsWhereverTheOrderEnds(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<Value>> rows = new ArrayList<>();
        long key = random.nextInt();
        for (int row = 0; row < 800; row++) {
            key += random.nextInt(3) * random.nextInt(3) - (random.nextInt(1500) == 0 ? 40 : 0);
            rows.add(keyWith(key, random.nextInt(1500) == 0 ? 9 : key % 3));
        }
        long last = key;
        List<List<Value>> others = IntStream.range(-900, 9)
                .mapToObj(step -> keyWith(last + step, random.nextInt(3)))
                .toList();
        check(List.of(Lane.INTEGER, Lane.INTEGER), rows, others, random);
    }

    private static List<Value> keyWith(long key, long dependent) {
        return Arrays.asList(dependent == 0 ? null : Int128.of(dependent), Int128.of(key));
    }

    @Property(tries = 40, seed = "4", shrinking = ShrinkingMode.OFF)
    void textsDifferByAnyByteAndByTheirLength(@ForAll long seed) {
        Random random = new Random(seed);
        List<List<Value>> rows = Stream.generate(() -> {
                    byte[] text = new byte[random.nextInt(26)];
                    if (text.length > 0) {
                        text[random.nextInt(text.length)] = (byte) (random.nextInt(3) * 100);
                    }
                    return List.<Value>of(Bytes.of(text));
                })
                .limit(1800)
                .toList();
        check(List.of(Lane.BYTES), rows.subList(0, 1200), rows.subList(1200, 1800), random);
    }
}
