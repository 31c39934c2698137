package dev.firn.engine.aggregate;

import dev.firn.engine.aggregate.StateLayout.Place;
import dev.firn.engine.codegen.Code;
import dev.firn.engine.compile.Frame;
import dev.firn.engine.compile.FusedLoop;
import dev.firn.engine.compile.Lowering;
import dev.firn.engine.compile.Term;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Accumulator;
import dev.firn.functions.routine.Overload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The body of a loop that computes some aggregates' arguments and updates each row's group with them. */
final class UpdateLoop implements FusedLoop.Body {
    private final AggregateStates states;
    private final StateLayout layout;
    private final List<Place> places;
    private final boolean countsRows;
    private List<Code.Slot> arrays = List.of();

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
        Code group = lowering.readFirst(new Code.Element(arrays.get(0)));
        Code slots = arrays.get(1);
        Code start = lowering.readFirst(Code.call(StateAccess.class, "start", group, fixed(layout.slots)));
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
            Code update = update(lowering, place, receiver, arguments);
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

    private static Code update(Lowering lowering, Place place, List<Code> receiver, List<Expr> arguments) {
        List<Term> terms = arguments.stream().map(lowering::lower).toList();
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
