package dev.firn.engine.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.aggregate.CountRows;
import dev.firn.functions.aggregate.MaxExact;
import dev.firn.functions.aggregate.MinExact;
import dev.firn.functions.aggregate.SumExact;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.routine.AggregateRoutine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** States begin narrow, and must lose nothing when NULLs, large values or other states make them widen. */
class AggregateStatesTest {
    private static final Column VALUE = new Column(0, DataType.INTEGER);
    private static final List<Class<?>> AGGREGATES =
            List.of(SumExact.class, MinExact.class, MaxExact.class, CountRows.class);
    private static final int GROUPS = 12;

    private static AggregateStates newStates(List<Class<?>> aggregates, SumAllowance allowance) {
        List<Expr.Aggregate> calls = aggregates.stream()
                .map(each -> new Expr.Aggregate(AggregateRoutine.id(each), List.of(VALUE), false, DataType.INTEGER))
                .toList();
        AggregateStates states = new AggregateStates(List.of(VALUE), calls, false, allowance);
        states.grow(GROUPS);
        return states;
    }

    private static @Nullable Value result(AggregateStates states, int call, int group) {
        VectorBuffer out = VectorBuffer.of(Lane.INTEGER);
        states.results(call, new int[] {group}, 1, out);
        return out.view().get(0);
    }

    @Property(tries = 150, seed = "7", shrinking = ShrinkingMode.OFF)
    void updatesAndMergesOfAnyWidthMatchTheDefinitions(@ForAll long seed) {
        Random random = new Random(seed);
        // Enough calls for several loops, of which one may widen what another was built for.
        List<Class<?>> aggregates = Collections.nCopies(random.nextBoolean() ? 1 : 6, AGGREGATES).stream()
                .flatMap(List::stream)
                .toList();
        List<Supplier<@Nullable Int128>> kinds = List.of(
                () -> Int128.of(random.nextInt(200) - 100),
                () -> Int128.of(random.nextInt(200)),
                () -> random.nextBoolean() ? null : Int128.of(random.nextInt()),
                () -> Int128.of(random.nextLong() >> 9),
                () -> Int128.of(random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE),
                () -> new Int128(-1 - random.nextInt(9), random.nextLong()));
        SumAllowance allowance = new SumAllowance(aggregates.size());
        List<List<Int128>> model =
                Stream.<List<Int128>>generate(ArrayList::new).limit(GROUPS).toList();
        AggregateStates all = newStates(aggregates, allowance);
        int[] everyGroup = IntStream.range(0, GROUPS).toArray();
        for (int step = 0; step < 4; step++) {
            AggregateStates states = random.nextBoolean() ? all : newStates(aggregates, allowance);
            for (int batch = random.nextInt(3); batch >= 0; batch--) {
                Supplier<@Nullable Int128> kind = kinds.get(random.nextInt(1 + random.nextInt(kinds.size())));
                int[] groups = random.ints(1 + random.nextInt(8), 0, GROUPS).toArray();
                VectorBuffer values = VectorBuffer.of(Lane.INTEGER);
                for (int group : groups) {
                    Int128 value = kind.get();
                    values.append(value);
                    Stream.ofNullable(value).forEach(model.get(group)::add);
                }
                states.update(new Batch(groups.length, List.of(values.view())), groups);
            }
            if (!states.equals(all)) {
                all.merge(everyGroup, states, everyGroup, GROUPS);
            }
        }

        for (int group = 0; group < GROUPS; group++) {
            List<Int128> values = model.get(group);
            List<@Nullable Int128> expected = Arrays.asList(
                    values.stream().reduce(Int128::add).orElse(null),
                    values.stream().min(Value::compareTo).orElse(null),
                    values.stream().max(Value::compareTo).orElse(null),
                    Int128.of(values.size()));
            for (int call = 0; call < aggregates.size(); call++) {
                assertThat(result(all, call, group)).isEqualTo(expected.get(call % expected.size()));
            }
        }
    }

    @Test
    void aSumOfSmallValuesOutgrowsALong() {
        long[] values = new long[Batch.MAX_ROWS];
        Arrays.fill(values, (1L << 40) - 1);
        Batch batch = new Batch(values.length, List.of(LongVector.measure(values.length, values, null)));
        int[] groups = new int[values.length];
        AggregateStates states = newStates(List.of(SumExact.class), new SumAllowance(1));

        IntStream.range(0, 10_000).forEach(_ -> states.update(batch, groups));

        assertThat(result(states, 0, 0)).isEqualTo(Int128.of(values[0]).multiply(Int128.of(10_000L * values.length)));
    }

    @Test
    void sumsThatEachFitALongOutgrowItTogether() {
        long[] values = new long[Batch.MAX_ROWS];
        Arrays.fill(values, (1L << 40) - 1);
        Batch batch = new Batch(values.length, List.of(LongVector.measure(values.length, values, null)));
        int[] groups = new int[values.length];
        SumAllowance allowance = new SumAllowance(1);
        AggregateStates all = newStates(List.of(SumExact.class), allowance);

        for (int worker = 0; worker < 10; worker++) {
            AggregateStates own = newStates(List.of(SumExact.class), allowance);
            IntStream.range(0, 1000).forEach(_ -> own.update(batch, groups));
            all.merge(0, own, 0);
        }

        assertThat(result(all, 0, 0)).isEqualTo(Int128.of(values[0]).multiply(Int128.of(10_000L * values.length)));
    }

    @Test
    void smallValuesWithoutNullsTakeOneSlotEach() {
        AggregateStates states = newStates(AGGREGATES, new SumAllowance(AGGREGATES.size()));

        states.update(new Batch(2, List.of(LongVector.measure(2, new long[] {5, -7}, null))), new int[2]);

        assertThat(states.slotsPerGroup()).isEqualTo(4);
    }
}
