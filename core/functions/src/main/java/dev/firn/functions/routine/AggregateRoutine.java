package dev.firn.functions.routine;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The code behind an aggregate: a {@link SlotAggregate} or an {@link Accumulator}, and its update methods. An
 * aggregate without slots has none. */
public record AggregateRoutine(Class<?> owner, List<Overload> updates) {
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
        if (!(Reflection.construct(owner) instanceof SlotAggregate aggregate)) {
            return new AggregateRoutine(owner, Overload.allNamed(owner, "update", 0));
        }
        return new AggregateRoutine(
                owner, aggregate.slots() == 0 ? List.of() : Overload.allNamed(owner, "update", STATE_PARAMETERS));
    }

    /** The form of one slot, if it is {@link Narrowable}. */
    public Optional<AggregateRoutine> narrow() {
        return usesSlots() && slotAggregate() instanceof Narrowable full
                ? Optional.of(named(id(full.narrow())))
                : Optional.empty();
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
