package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.aggregate.StateLayout.Place;
import dev.firn.engine.compile.FusedLoop;
import dev.firn.engine.compile.Projector;
import dev.firn.engine.compile.StagedEvaluation;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.routine.Accumulator;
import dev.firn.functions.routine.SlotAggregate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The states of some aggregates for groups numbered from 0. One thread at a time may work on a group. */
public final class AggregateStates {
    /** More would make a loop too large for the JIT to inline. */
    private static final int NODES_PER_LOOP = 80;

    private static final int NODES_PER_UPDATE = 4;

    private static final int FEW_ROWS = 32_768;

    /** Workers would otherwise meet at the allowance for every batch. */
    private static final int BATCHES_PER_CREDIT = 16;

    private final int mostSlots;
    private final SumAllowance allowance;
    /** What each call has taken of the allowance, and not yet used. */
    private final double[] credits;

    private final List<FusedLoop> loops = new ArrayList<>();
    /** Computes the arguments beforehand, where one is too large to fuse. */
    private final @Nullable Projector arguments;

    final boolean oneGroup;

    /** Longer than the batch, since loops read one row ahead. */
    int[] groupOfRow = {};

    long[] slots = {};
    Accumulator[] accumulators = {};
    StateLayout layout;
    private int groups;
    private long accumulatorBytes;
    private long changes;
    private long changesWhenMeasured;

    /** With {@code oneGroup}, every row is in group 0. States that are to be merged must share the allowance. */
    public AggregateStates(List<Column> input, List<Expr.Aggregate> calls, boolean oneGroup, SumAllowance allowance) {
        this.oneGroup = oneGroup;
        this.allowance = allowance;
        credits = new double[calls.size()];
        layout = new StateLayout(calls);
        mostSlots = layout.mostSlots();
        List<Expr> all =
                calls.stream().flatMap(call -> call.arguments().stream()).toList();
        if (all.stream().allMatch(StagedEvaluation::fitsOneLoop)) {
            arguments = null;
            addLoops(new Layout(input), all);
        } else {
            arguments = new Projector(input, all);
            List<Column> columns = IntStream.range(0, all.size())
                    .mapToObj(index -> new Column(index, all.get(index).type()))
                    .toList();
            addLoops(new Layout(columns), List.copyOf(columns));
        }
    }

    private void addLoops(Layout input, List<Expr> allArguments) {
        Iterator<Expr> remaining = allArguments.iterator();
        for (int first = 0, end = 0; loops.isEmpty() || end < layout.places.length; first = end) {
            List<Expr> expressions = new ArrayList<>();
            for (int nodes = 0; nodes < NODES_PER_LOOP && end < layout.places.length; nodes += NODES_PER_UPDATE) {
                for (int count = layout.places[end++].call().arguments().size(); count > 0; count--) {
                    expressions.add(remaining.next());
                    nodes += StagedEvaluation.size(expressions.getLast());
                }
            }
            loops.add(new FusedLoop(input, expressions, new UpdateLoop(this, first, end)));
        }
    }

    /** Whether a narrow sum may add values whose sizes come to that much. */
    boolean mayAdd(int call, double size) {
        if (credits[call] < size && allowance.tryTake(call, BATCHES_PER_CREDIT * size)) {
            credits[call] += BATCHES_PER_CREDIT * size;
        }
        credits[call] -= size;
        return credits[call] >= 0;
    }

    /** Makes room for all that the other's states can hold. Merging does so too, but several threads may not. */
    void cover(AggregateStates other) {
        Place[] theirs = other.layout.places;
        serve(call -> !theirs[call].isNarrow(), call -> theirs[call].countsSkipped());
    }

    /** Moves the states to a larger layout, if those calls need one. */
    void serve(IntPredicate needsFullForm, IntPredicate meetsNulls) {
        StateLayout larger = layout.serving(needsFullForm, meetsNulls);
        if (larger.equals(layout)) {
            return;
        }
        long[] moved = new long[Math.multiplyExact(slots.length / layout.slots, larger.slots)];
        for (int group = 0; group < groups; group++) {
            int at = group * larger.slots;
            moved[at] = slots[group * layout.slots];
            for (int call = 0; call < larger.places.length; call++) {
                if (larger.places[call].fixed() != null) {
                    larger.places[call].mergeSlots(moved, at, layout.places[call], slots, group * layout.slots);
                }
            }
        }
        slots = moved;
        layout = larger;
    }

    /** Makes sure that there are that many groups. New ones have seen no row. */
    public void grow(int newGroups) {
        reserve(newGroups);
        for (; layout.accumulators > 0 && groups < newGroups; groups++) {
            for (Place place : layout.places) {
                if (place.fixed() == null) {
                    accumulators[groups * layout.accumulators + place.offset()] =
                            place.routine().newAccumulator();
                }
            }
        }
        groups = Math.max(groups, newGroups);
    }

    void reserve(int allGroups) {
        if ((long) allGroups * layout.slots > slots.length) {
            int capacity = Math.max(allGroups, 2 * (slots.length / layout.slots));
            slots = Arrays.copyOf(slots, Math.multiplyExact(capacity, layout.slots));
            accumulators = Arrays.copyOf(accumulators, Math.multiplyExact(capacity, layout.accumulators));
        }
    }

    /** Forgets all groups. */
    public void clear() {
        Arrays.fill(slots, 0, groups * layout.slots, 0);
        Arrays.fill(accumulators, 0, groups * layout.accumulators, null);
        groups = 0;
        accumulatorBytes = 0;
        changes = 0;
        changesWhenMeasured = 0;
    }

    /** Updates each row's group with that row. */
    public void update(Batch batch, int[] groupOfRow) {
        this.groupOfRow = groupOfRow.length > batch.size() ? groupOfRow : Arrays.copyOf(groupOfRow, batch.size() + 1);

        Batch input = arguments == null ? batch : arguments.apply(batch);
        for (FusedLoop loop : loops) {
            loop.run(input);
        }
        changes += batch.size();
    }

    /** Adds another group's rows to a group. That uses up the other's accumulators, but not its slots. */
    public void merge(int group, AggregateStates other, int otherGroup) {
        if (!other.layout.equals(layout)) {
            cover(other);
        }
        slots[group * layout.slots] += other.slots[otherGroup * other.layout.slots];
        for (int call = 0; call < layout.places.length; call++) {
            mergeCall(call, group, other, otherGroup);
        }
    }

    /** Replaces a group's state by another's, where there are no accumulators. */
    public void copySlots(int group, int source) {
        for (int slot = 0; slot < layout.slots; slot++) {
            slots[group * layout.slots + slot] = slots[source * layout.slots + slot];
        }
    }

    /** Merges for the first {@code count} groups of two lists. */
    void merge(int[] own, AggregateStates other, int[] others, int count) {
        cover(other);
        // Adding the row counts first, in a short loop, has many cache misses under way at once.
        long[] source = other.slots;
        int stride = layout.slots;
        int otherStride = other.layout.slots;
        for (int index = 0; index < count; index++) {
            slots[own[index] * stride] += source[others[index] * otherStride];
        }
        for (int call = 0; call < layout.places.length; call++) {
            for (int index = 0; index < count; index++) {
                mergeCall(call, own[index], other, others[index]);
            }
        }
    }

    private void mergeCall(int call, int group, AggregateStates other, int otherGroup) {
        Place place = layout.places[call];
        if (place.fixed() == null) {
            accumulators[group * layout.accumulators + place.offset()].merge(
                    other.accumulators[otherGroup * layout.accumulators + place.offset()]);
        } else {
            place.mergeSlots(
                    slots,
                    group * layout.slots,
                    other.layout.places[call],
                    other.slots,
                    otherGroup * other.layout.slots);
        }
    }

    /** Appends one call's result for each of the first {@code count} groups listed. */
    public void results(int call, int[] groupIds, int count, VectorBuffer out) {
        Place place = layout.places[call];
        SlotAggregate fixed = place.fixed();
        out.reserve(count);
        for (int index = 0; index < count; index++) {
            int at = groupIds[index] * layout.slots;
            if (fixed == null) {
                out.append(accumulators[groupIds[index] * layout.accumulators + place.offset()].result());
            } else {
                fixed.result(slots, at + place.offset(), place.rows(slots, at), out);
            }
        }
    }

    boolean hasRows(int group) {
        return slots[group * layout.slots] > 0;
    }

    int slotsPerGroup() {
        return layout.slots;
    }

    public boolean hasAccumulators() {
        return layout.accumulators > 0;
    }

    /** Counts the slots as wide as they may become, since widening cannot wait for memory. */
    public long retainedBytes() {
        return 8L * (slots.length / layout.slots) * mostSlots + 4L * accumulators.length + accumulatorBytes();
    }

    /** They are measured again only after enough rows to pay for visiting them all. */
    long accumulatorBytes() {
        long tolerated = Math.min(16L * groups, Math.max(FEW_ROWS, changes / 4));
        if (changes - changesWhenMeasured >= Math.max(groups / 4, tolerated)) {
            changesWhenMeasured = changes;
            accumulatorBytes = 0;
            for (int index = 0; index < groups * layout.accumulators; index++) {
                accumulatorBytes += accumulators[index].retainedBytes();
            }
        }
        return accumulatorBytes;
    }
}
