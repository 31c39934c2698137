package dev.firn.functions.generation;

import dev.firn.columnar.type.DataType;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Volatile;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** NEXTVAL. A plan holds no code, so a statement lends its supplier of values here and the plan holds a handle. */
public final class SequenceDraws {
    private static final AtomicLong LAST_HANDLE = new AtomicLong();
    private static final Map<Long, LongSupplier> SUPPLIERS = new ConcurrentHashMap<>();

    private SequenceDraws() {}

    /** A supplier that plans may draw from until this is closed. */
    public record Loan(long handle) implements AutoCloseable {
        public Expr nextValue() {
            return Calls.call(SequenceDraws.class, "next", DataType.number(19, 0), Calls.integer(handle));
        }

        @Override
        public void close() {
            SUPPLIERS.remove(handle);
        }
    }

    /** Several workers may call the supplier at once. */
    public static Loan lend(LongSupplier values) {
        long handle = LAST_HANDLE.incrementAndGet();
        SUPPLIERS.put(handle, values);
        return new Loan(handle);
    }

    @Volatile
    public static long next(long handle) {
        return Objects.requireNonNull(SUPPLIERS.get(handle)).getAsLong();
    }
}
