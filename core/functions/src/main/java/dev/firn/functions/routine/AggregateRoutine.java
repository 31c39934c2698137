package dev.firn.functions.routine;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The code behind an aggregate: a {@link SlotAggregate} or an {@link Accumulator}, and its update methods. */
public record AggregateRoutine(Class<?> owner, Overload narrow, Overload wide) {
    private static final int STATE_PARAMETERS = 2;
    private static final Map<String, AggregateRoutine> BY_ID = new ConcurrentHashMap<>();

    /** The name by which plans refer to the class, such as {@code aggregate.SumExact}. */
    public static String id(Class<?> owner) {
        return Routine.id(owner);
    }

    public static AggregateRoutine named(String id) {
        return BY_ID.computeIfAbsent(id, AggregateRoutine::load);
    }

    private static AggregateRoutine load(String id) {
        Class<?> owner = Routine.owner(id);
        int skipped = SlotAggregate.class.isAssignableFrom(owner) ? STATE_PARAMETERS : 0;
        List<Overload> overloads = Overload.allNamed(owner, "update", skipped);
        return new AggregateRoutine(owner, overloads.getFirst(), overloads.getLast());
    }

    public boolean usesSlots() {
        return SlotAggregate.class.isAssignableFrom(owner);
    }

    public SlotAggregate slotAggregate() {
        return (SlotAggregate) Reflection.construct(owner);
    }

    public Accumulator newAccumulator() {
        return (Accumulator) Reflection.construct(owner);
    }
}
