package dev.firn.engine.compile;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.engine.codegen.Code;
import dev.firn.engine.codegen.Kernel;
import dev.firn.engine.codegen.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The arguments of one kernel: it hands out slots while the loop is built, and holds their values when it runs. */
public final class Frame {
    private static final int MAX_COPIED_BYTES = 256;

    private final List<Code.Slot> slots = new ArrayList<>();
    private final Map<Value, Code.Slot> constants = new HashMap<>();
    private Object[] objects = new Object[8];
    private long[] numbers = new long[8];

    public Code.Slot slot(Class<?> type) {
        Code.Slot slot = new Code.Slot(slots.size(), type);
        slots.add(slot);
        if (slots.size() > objects.length) {
            objects = Arrays.copyOf(objects, 2 * objects.length);
            numbers = Arrays.copyOf(numbers, objects.length);
        }
        return slot;
    }

    public Code.Slot holding(Object value) {
        return holding(value, value.getClass());
    }

    Code.Slot holding(Object value, Class<?> type) {
        Code.Slot slot = slot(type);
        set(slot, value);
        return slot;
    }

    public void set(Code.Slot slot, Object value) {
        objects[slot.index()] = value;
    }

    void setNumber(Code.Slot slot, long bits) {
        numbers[slot.index()] = bits;
    }

    /** Equal constants share a slot, which lets the JIT see that repeated subexpressions are equal. */
    Code.Slot constant(Value value) {
        return constants.computeIfAbsent(value, _ -> switch (value) {
            case Int128 integer when integer.fitsLong() -> number(long.class, integer.low());
            case Real(double real) -> number(double.class, Double.doubleToRawLongBits(real));
            // Shared by all workers, it could lie in one cache line with what one of them writes for each row.
            case Bytes text when text.length() <= MAX_COPIED_BYTES -> holding(text.copy());
            default -> holding(value);
        });
    }

    private Code.Slot number(Class<?> type, long bits) {
        Code.Slot slot = slot(type);
        setNumber(slot, bits);
        return slot;
    }

    Kernel compile(List<Code> statements) {
        return Kernels.of(slots, statements);
    }

    void run(Kernel kernel, int rows) {
        kernel.run(objects, numbers, rows);
    }
}
