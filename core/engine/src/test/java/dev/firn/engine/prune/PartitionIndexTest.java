package dev.firn.engine.prune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.engine.execute.RandomRows;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Compare;
import dev.firn.functions.expression.Expr.IsNull;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Expr.Or;
import dev.firn.functions.range.RangeAnalysis;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PartitionIndexTest {
    @Property(tries = 100, seed = "1")
    void keepsJustThePartitionsThatMightMatchOnTheirOwn(@ForAll Random random) {
        DataType type =
                List.of(DataType.INTEGER, DataType.FLOAT, DataType.VARCHAR).get(random.nextInt(3));
        Supplier<Value> values = RandomRows.column(type.lane(), random);
        List<Value> sorted = Stream.generate(values)
                .limit(2 + random.nextInt(700))
                .sorted(Comparator.nullsFirst(Value::compareTo))
                .toList();
        PartitionIndex index = new PartitionIndex();
        List<Bounds> partitions = new ArrayList<>();
        for (int slot = 0; slot + 1 < sorted.size(); slot++) {
            boolean known = random.nextInt(100) > 0;
            partitions.add(known ? Bounds.of(sorted.get(slot)).union(Bounds.of(sorted.get(slot + 1))) : Bounds.UNKNOWN);
            index.add(known ? Map.of(7, partitions.getLast()) : Map.of());
        }
        Column column = new Column(1, type);
        Expr comparison = new Compare(Comparison.values()[random.nextInt(6)], column, new Literal(values.get(), type));
        Expr filter = random.nextBoolean() ? comparison : new Or(List.of(comparison, new IsNull(column)));

        assertThat(index.prune(filter, _ -> 7))
                .isEqualTo(IntStream.range(0, partitions.size())
                        .filter(slot -> new RangeAnalysis(_ -> partitions.get(slot)).mightBeTrue(filter))
                        .toArray());
    }

    @Test
    void aSelectiveFilterLooksAtFewOfManyPartitions() {
        PartitionIndex index = new PartitionIndex();
        for (long slot = 0; slot < 100_000; slot++) {
            index.add(Map.of(0, Bounds.between(10 * slot, 10 * slot + 9)));
        }
        Expr filter = new Compare(
                Comparison.EQUAL, new Column(0, DataType.INTEGER), new Literal(Int128.of(777_777), DataType.INTEGER));
        AtomicInteger looks = new AtomicInteger();

        int[] kept = index.prune(filter, id -> {
            looks.incrementAndGet();
            return id;
        });

        assertThat(kept).containsExactly(77_777);
        assertThat(looks.get()).isLessThan(100);
    }
}
