package dev.firn.engine.aggregate;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.AggregateRoutine;
import dev.firn.functions.routine.SlotAggregate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where each aggregate's state lies within a group's.
 *
 * <pre>
 * slots         | rows | first call's slots | its skipped rows | second call's slots | its skipped rows | ...
 * accumulators  | one for each call that is not a SlotAggregate |
 * </pre>
 *
 * Rows are counted once for all calls. Each counts only those that it skipped for a NULL, so it pays nothing for
 * counting over columns that have none.
 */
final class StateLayout {
    /**
     * @param offset into the slots if there is a {@code fixed} aggregate, else into the accumulators
     * @param skippedOffset where it counts skipped rows, or -1
     */
    record Place(
            Expr.Aggregate call,
            AggregateRoutine routine,
            @Nullable SlotAggregate fixed,
            int offset,
            int skippedOffset) {}

    final List<Place> places = new ArrayList<>();
    final int slots;
    final int accumulators;

    StateLayout(List<Expr.Aggregate> calls) {
        int nextSlot = 1;
        int nextAccumulator = 0;
        for (Expr.Aggregate call : calls) {
            if (call.distinct()) {
                throw new IllegalArgumentException("DISTINCT must be rewritten before it is run: " + call);
            }
            AggregateRoutine routine = AggregateRoutine.named(call.routine());
            if (routine.usesSlots()) {
                SlotAggregate fixed = routine.slotAggregate();
                places.add(new Place(
                        call, routine, fixed, nextSlot, call.arguments().isEmpty() ? -1 : nextSlot + fixed.slots()));
                nextSlot += fixed.slots() + (call.arguments().isEmpty() ? 0 : 1);
            } else {
                places.add(new Place(call, routine, null, nextAccumulator++, -1));
            }
        }
        slots = nextSlot;
        accumulators = nextAccumulator;
    }
}
