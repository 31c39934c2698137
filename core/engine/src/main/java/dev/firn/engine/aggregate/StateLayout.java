package dev.firn.engine.aggregate;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.AggregateRoutine;
import dev.firn.functions.routine.Narrowable;
import dev.firn.functions.routine.SlotAggregate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where each aggregate's state lies within a group's.
 *
 * <pre>
 * slots         | rows | first call's slots | its skipped rows | second call's slots | its skipped rows | ...
 * accumulators  | one for each call that is not a SlotAggregate |
 * </pre>
 *
 * Rows are counted once for all calls. A layout begins as small as it can be, and gives way to a larger one when the
 * values demand it: a call counts the rows that it skips only once it may meet a NULL, and keeps its {@link Narrowable
 * narrow} form for as long as that will do.
 */
final class StateLayout {
    /**
     * @param routine the call's own, or its narrow form
     * @param offset into the slots if there is a {@code fixed} aggregate, else into the accumulators
     * @param skippedOffset where it counts skipped rows, or -1
     */
    record Place(
            Expr.Aggregate call,
            AggregateRoutine routine,
            @Nullable SlotAggregate fixed,
            boolean isNarrow,
            int offset,
            int skippedOffset) {
        boolean countsSkipped() {
            return skippedOffset >= 0;
        }

        /** How many of the rows of the group that starts there it has taken. */
        long rows(long[] slots, int at) {
            return slots[at] - (countsSkipped() ? slots[at + skippedOffset] : 0);
        }

        /** Takes in the same call's state from a layout that is no larger. Both groups are given by their starts. */
        void mergeSlots(long[] slots, int at, Place theirs, long[] other, int otherAt) {
            if (isNarrow == theirs.isNarrow) {
                Objects.requireNonNull(fixed).merge(slots, at + offset, other, otherAt + theirs.offset);
            } else if (other[otherAt + theirs.offset] != 0) {
                ((Narrowable) Objects.requireNonNull(fixed))
                        .mergeNarrow(slots, at + offset, other[otherAt + theirs.offset]);
            }
            if (theirs.countsSkipped()) {
                slots[at + skippedOffset] += other[otherAt + theirs.skippedOffset];
            }
        }
    }

    final Place[] places;
    final int slots;
    final int accumulators;

    StateLayout(List<Expr.Aggregate> calls) {
        this(calls, _ -> false, _ -> false);
    }

    private StateLayout(List<Expr.Aggregate> calls, IntPredicate needsFullForm, IntPredicate meetsNulls) {
        places = new Place[calls.size()];
        int nextSlot = 1;
        int nextAccumulator = 0;
        for (int index = 0; index < places.length; index++) {
            Expr.Aggregate call = calls.get(index);
            if (call.distinct()) {
                throw new IllegalArgumentException("DISTINCT must be rewritten before it is run: " + call);
            }
            AggregateRoutine full = AggregateRoutine.named(call.routine());
            if (full.usesSlots()) {
                Optional<AggregateRoutine> narrow = needsFullForm.test(index) ? Optional.empty() : full.narrow();
                AggregateRoutine routine = narrow.orElse(full);
                SlotAggregate fixed = routine.slotAggregate();
                int offset = nextSlot;
                nextSlot += fixed.slots();
                places[index] = new Place(
                        call, routine, fixed, narrow.isPresent(), offset, meetsNulls.test(index) ? nextSlot++ : -1);
            } else {
                places[index] = new Place(call, full, null, false, nextAccumulator++, -1);
            }
        }
        slots = nextSlot;
        accumulators = nextAccumulator;
    }

    /** The slots of the largest layout that may follow. */
    int mostSlots() {
        return serving(_ -> true, call -> !places[call].call().arguments().isEmpty()).slots;
    }

    /** This one if it serves those calls, or else the least that does and that holds all that this one can. */
    StateLayout serving(IntPredicate needsFullForm, IntPredicate meetsNulls) {
        for (int index = 0; index < places.length; index++) {
            Place place = places[index];
            if ((place.isNarrow() && needsFullForm.test(index))
                    || (place.fixed() != null && !place.countsSkipped() && meetsNulls.test(index))) {
                return new StateLayout(
                        Stream.of(places).map(Place::call).toList(),
                        needsFullForm.or(call -> !places[call].isNarrow()),
                        meetsNulls.or(call -> places[call].countsSkipped()));
            }
        }
        return this;
    }
}
