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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The body of a loop that computes some aggregates' arguments and updates each row's group with them. */
final class UpdateLoop implements FusedLoop.Body {
    private static final double MAX_ADDED_UNCHECKED = 0x1.fp62;
    /** Sums of larger values are checked from the start, as they would soon use up the limit for the others. */
    private static final double MAX_UNCHECKED_VALUE = 0x1p40;

    private final AggregateStates states;
    private final StateLayout layout;
    private final List<Place> places;
    private final boolean countsRows;
    private List<Code.Slot> arrays = List.of();

    /** No value that the loop adds to an exact sum without a check is larger in size. */
    private double largestUnchecked;
    /** A bound on the sizes of all such values so far, added up. Past the limit, the loop is built with checks. */
    private double addedUnchecked;

    private final Set<Integer> checked = new HashSet<>();

    UpdateLoop(AggregateStates states, StateLayout layout, List<Place> places, boolean countsRows) {
        this.states = states;
        this.layout = layout;
        this.places = places;
        this.countsRows = countsRows;
    }

    @Override
    public List<Code> build(Lowering lowering, List<Expr> expressions) {
        arrays = Stream.of(int[].class, long[].class, Accumulator[].class)
                .map(lowering.frame()::slot)
                .toList();
        Code group = states.oneGroup ? fixed(0) : lowering.readFirst(new Code.ReadAhead(arrays.get(0)));

        Code slots = arrays.get(1);
        Code start = lowering.readFirst(Code.call(StateAccess.class, "start", group, fixed(layout.slots)));
        largestUnchecked = 0;
        List<Code> statements = new ArrayList<>();
        if (countsRows) {
            statements.add(Code.call(StateAccess.class, "increment", slots, start));
        }
        int next = 0;
        for (Place place : places) {
            List<Expr> arguments =
                    expressions.subList(next, next + place.call().arguments().size());
            next += arguments.size();
            List<Code> receiver = place.fixed() != null
                    ? List.of(slots, plus(start, place.offset()))
                    : List.of(accumulator(group, place));
            List<Term> terms = arguments.stream().map(lowering::lower).toList();
            Term.Flagged column = terms.size() == 1 ? terms.getFirst().flagged() : null;
            boolean sums = column != null && place.fixed() instanceof SumExact && needsNoCheck(place, terms.getFirst());
            if (column != null && (sums || place.fixed() instanceof CountRows)) {
                // NULLs fall at random, so a branch on them would often be guessed wrong.
                Code isNull = lowering.readFirst(column.isNull());
                statements.add(
                        Code.call(StateAccess.class, "countIf", slots, plus(start, place.skippedOffset()), isNull));
                if (sums) {
                    statements.add(Code.call(
                            SumExact.class,
                            "addUnchecked",
                            slots,
                            receiver.get(1),
                            Code.call(StateAccess.class, "zeroIf", column.value(), isNull)));
                }
                continue;
            }
            Code update = update(lowering, place, receiver, terms);
            statements.add(
                    place.skippedOffset() < 0
                            ? update
                            : new Code.OrElse(
                                    update,
                                    Code.call(
                                            StateAccess.class,
                                            "increment",
                                            slots,
                                            plus(start, place.skippedOffset()))));
        }
        return statements;
    }

    private Code update(Lowering lowering, Place place, List<Code> receiver, List<Term> terms) {
        List<Overload> updates = place.routine().updates();
        if (updates.isEmpty()) {
            return new Code.Sequence(
                    Stream.concat(terms.stream().map(Term::code), Stream.of(new Code.Fixed(0, void.class)))
                            .toList());
        }
        if (place.fixed() instanceof SumExact && needsNoCheck(place, terms.getFirst())) {
            return Code.call(
                    SumExact.class,
                    "addUnchecked",
                    receiver.get(0),
                    receiver.get(1),
                    terms.getFirst().code());
        }
        Overload overload =
                Lowering.accepts(updates.getFirst(), updates.getLast(), terms) ? updates.getFirst() : updates.getLast();
        List<Code> all = new ArrayList<>(receiver);
        all.addAll(lowering.arguments(overload, place.call(), terms));
        return new Code.Invoke(overload.method(), all, Code.Outcome.ALWAYS_A_VALUE);
    }

    private boolean needsNoCheck(Place place, Term term) {
        double size = term.bounds().fitsLong()
                        && term.bounds().min() instanceof Int128 min
                        && term.bounds().max() instanceof Int128 max
                ? Math.max(-(double) min.low(), (double) max.low())
                : Double.POSITIVE_INFINITY;
        // A sum that has once taken larger values may lie anywhere.
        if (size > MAX_UNCHECKED_VALUE || term.isWide() || states.hasMerged || addedUnchecked > MAX_ADDED_UNCHECKED) {
            checked.add(place.offset());
        }
        if (checked.contains(place.offset())) {
            return false;
        }
        largestUnchecked = Math.max(largestUnchecked, size);
        return true;
    }

    @Override
    public boolean suits(int rows) {
        addedUnchecked += largestUnchecked * rows;
        return largestUnchecked == 0 || (addedUnchecked <= MAX_ADDED_UNCHECKED && !states.hasMerged);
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
