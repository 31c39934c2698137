package dev.firn.engine.aggregate;

import dev.firn.columnar.value.Int128;
import dev.firn.engine.aggregate.StateLayout.Place;
import dev.firn.engine.codegen.Code;
import dev.firn.engine.compile.Frame;
import dev.firn.engine.compile.FusedLoop;
import dev.firn.engine.compile.Lowering;
import dev.firn.engine.compile.Term;
import dev.firn.functions.aggregate.CountRows;
import dev.firn.functions.aggregate.SumExact;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Accumulator;
import dev.firn.functions.routine.Overload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The body of a loop that computes some aggregates' arguments and updates each row's group with them. */
final class UpdateLoop implements FusedLoop.Body {
    private final AggregateStates states;
    private final int firstCall;
    private final int endCall;

    // Of the last build:
    private StateLayout layout;
    private List<Code.Slot> arrays = List.of();
    /** By call, the greatest size of a value. It is infinite if unknown. */
    private final double[] largest;

    /** The loop for the first calls also counts the rows. */
    UpdateLoop(AggregateStates states, int firstCall, int endCall) {
        this.states = states;
        this.firstCall = firstCall;
        this.endCall = endCall;
        layout = states.layout;
        largest = new double[layout.places.length];
    }

    @Override
    public List<Code> build(Lowering lowering, List<Expr> expressions) {
        Map<Integer, List<Term>> terms = new HashMap<>();
        BitSet nullable = new BitSet();
        Iterator<Expr> remaining = expressions.iterator();
        for (int call = firstCall; call < endCall; call++) {
            List<Term> arguments = new ArrayList<>();
            layout.places[call].call().arguments().forEach(_ -> arguments.add(lowering.lower(remaining.next())));
            terms.put(call, arguments);
            nullable.set(call, arguments.stream().anyMatch(term -> term.bounds().mayHaveNull()));
            largest[call] = arguments.isEmpty() ? 0 : largestOf(arguments.getFirst());
        }
        states.serve(call -> largest[call] >= Long.MAX_VALUE, nullable::get);
        layout = states.layout;

        arrays = Stream.of(int[].class, long[].class, Accumulator[].class)
                .map(lowering.frame()::slot)
                .toList();
        Code group = states.oneGroup ? fixed(0) : lowering.readFirst(new Code.ReadAhead(arrays.get(0)));
        Code start = lowering.readFirst(Code.call(StateAccess.class, "start", group, fixed(layout.slots)));
        List<Code> statements = new ArrayList<>();
        if (firstCall == 0) {
            statements.add(Code.call(StateAccess.class, "increment", arrays.get(1), start));
        }
        for (int call = firstCall; call < endCall; call++) {
            Place place = layout.places[call];
            List<Term> arguments = Objects.requireNonNull(terms.get(call));
            statements.addAll(
                    place.fixed() == null
                            ? List.of(update(lowering, place, List.of(accumulator(group, place)), arguments))
                            : updateSlots(lowering, place, start, arguments));
        }
        return statements;
    }

    private static double largestOf(Term term) {
        return !term.isWide()
                        && term.bounds().fitsLong()
                        && term.bounds().min() instanceof Int128 min
                        && term.bounds().max() instanceof Int128 max
                ? Math.max(Math.abs((double) min.low()), Math.abs((double) max.low()))
                : Double.POSITIVE_INFINITY;
    }

    private List<Code> updateSlots(Lowering lowering, Place place, Code start, List<Term> terms) {
        Code slots = arrays.get(1);
        Code own = plus(start, place.offset());
        if (!place.countsSkipped()) {
            return List.of(update(lowering, place, List.of(slots, own), terms));
        }
        Code skipped = plus(start, place.skippedOffset());
        Term.Flagged column = terms.size() == 1 ? terms.getFirst().flagged() : null;
        if (column == null || !(isNarrowSum(place) || place.fixed() instanceof CountRows)) {
            return List.of(new Code.OrElse(
                    update(lowering, place, List.of(slots, own), terms),
                    Code.call(StateAccess.class, "increment", slots, skipped)));
        }
        // NULLs fall at random, so a branch on them would often be guessed wrong.
        Code isNull = lowering.readFirst(column.isNull());
        Code count = Code.call(StateAccess.class, "countIf", slots, skipped, isNull);
        return isNarrowSum(place)
                ? List.of(
                        count,
                        Code.call(
                                SumExact.Narrow.class,
                                "update",
                                slots,
                                own,
                                Code.call(StateAccess.class, "zeroIf", column.value(), isNull)))
                : List.of(count);
    }

    private static boolean isNarrowSum(Place place) {
        return place.fixed() instanceof SumExact.Narrow;
    }

    private static Code update(Lowering lowering, Place place, List<Code> receiver, List<Term> terms) {
        List<Overload> updates = place.routine().updates();
        if (updates.isEmpty()) {
            return new Code.Sequence(
                    Stream.concat(terms.stream().map(Term::code), Stream.of(new Code.Fixed(0, void.class)))
                            .toList());
        }
        Overload overload =
                Lowering.accepts(updates.getFirst(), updates.getLast(), terms) ? updates.getFirst() : updates.getLast();
        List<Code> all = new ArrayList<>(receiver);
        all.addAll(lowering.arguments(overload, place.call(), terms));
        return new Code.Invoke(overload.method(), all, Code.Outcome.ALWAYS_A_VALUE);
    }

    @Override
    public boolean suits(int rows) {
        BitSet outgrown = new BitSet(0);
        for (int call = firstCall; call < endCall; call++) {
            outgrown.set(call, isNarrowSum(states.layout.places[call]) && !states.mayAdd(call, largest[call] * rows));
        }
        if (!outgrown.isEmpty()) {
            states.serve(outgrown::get, _ -> false);
        }
        return layout.equals(states.layout);
    }

    private Code accumulator(Code group, Place place) {
        Code found = Code.call(
                StateAccess.class,
                "accumulator",
                arrays.get(2),
                group,
                fixed(layout.accumulators),
                fixed(place.offset()));
        return new Code.Cast(found, place.routine().owner());
    }

    private static Code plus(Code start, int offset) {
        return Code.call(StateAccess.class, "plus", start, fixed(offset));
    }

    private static Code fixed(int value) {
        return new Code.Fixed(value, int.class);
    }

    @Override
    public void bind(Frame frame, int rows) {
        frame.set(arrays.get(0), states.groupOfRow);
        frame.set(arrays.get(1), states.slots);
        frame.set(arrays.get(2), states.accumulators);
    }
}
