package dev.firn.functions.sketch;

import com.dynatrace.hash4j.distinctcount.HyperLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Digits;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.call.Calls;
import dev.firn.functions.digest.RowHash;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Accumulator;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** HyperLogLog with 4096 registers of six bits. A small group keeps its hashes instead, which takes less room. */
public abstract sealed class Cardinality implements Accumulator {
    private static final String TYPE = "HLL";
    private static final int PRECISION = 12;
    private static final int REGISTERS = 1 << PRECISION;
    private static final int REGISTER_BITS = 6;
    private static final int STATE_BYTES = REGISTERS * REGISTER_BITS / Byte.SIZE;
    private static final int MAX_REGISTER = Long.SIZE - PRECISION + 1;
    private static final int MAX_PENDING = 128;
    private static final long OBJECT_BYTES = 64;
    /** States are stored, so this must never change. */
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private long[] pending = new long[2];
    private int pendingCount;
    private @Nullable HyperLogLog sketch;

    /** HLL_ACCUMULATE. */
    public static sealed class Adding extends Cardinality {
        public void update(long hash) {
            add(hash);
        }
    }

    /** APPROX_COUNT_DISTINCT. */
    public static final class Counting extends Adding {
        @Override
        public Value result() {
            return Int128.of(Math.round(snapshot().getDistinctCountEstimate()));
        }
    }

    /** HLL_COMBINE. */
    public static final class Combining extends Cardinality {
        public void update(Bytes state) {
            dense().add(read(state));
        }
    }

    /** A hash of the arguments, or NULL if any is. */
    static Expr hash(Invocation call) {
        Expr first = call.argument(0);
        if (call.count() == 1
                && call.type(0).lane() == Lane.INTEGER
                && call.type(0).scale() == 0) {
            return Calls.call(
                    Cardinality.class,
                    "hashExact",
                    DataType.INTEGER,
                    call.casts().groupingKey(first));
        } else if (call.count() == 1 && call.kind(0) == TypeKind.VARCHAR) {
            return Calls.call(Cardinality.class, "hashText", DataType.INTEGER, first);
        }
        Expr anyNull = new Expr.Or(
                call.arguments().stream().<Expr>map(Expr.IsNull::new).toList());
        return Calls.choose(anyNull, Calls.nullOf(DataType.INTEGER), RowHash.of(call.arguments(), call.casts()));
    }

    @NeverFails
    public static long hashExact(Int128 value) {
        return HASHER.hashLongLongToLong(value.low(), value.high());
    }

    @NeverFails
    public static long hashText(Bytes text) {
        return HASHER.hashBytesToLong(text.array(), text.offset(), text.length());
    }

    final void add(long hash) {
        if (sketch != null || pendingCount == MAX_PENDING) {
            dense().add(hash);
            return;
        } else if (pendingCount == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingCount);
        }
        pending[pendingCount++] = hash;
    }

    final HyperLogLog dense() {
        if (sketch == null) {
            sketch = snapshot();
        }
        return sketch;
    }

    final HyperLogLog snapshot() {
        if (sketch != null) {
            return sketch;
        }
        HyperLogLog built = HyperLogLog.create(PRECISION);
        Arrays.stream(pending, 0, pendingCount).forEach(built::add);
        return built;
    }

    @Override
    public void merge(Accumulator accumulator) {
        Cardinality other = (Cardinality) accumulator;
        if (other.sketch != null) {
            dense().add(other.sketch);
        } else {
            Arrays.stream(other.pending, 0, other.pendingCount).forEach(this::add);
        }
    }

    @Override
    public Value result() {
        return Bytes.of(snapshot().getState().clone());
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + (long) pending.length * Long.BYTES + (sketch == null ? 0 : STATE_BYTES);
    }

    private static HyperLogLog read(Bytes state) {
        if (state.length() != STATE_BYTES) {
            throw States.invalid(TYPE);
        }
        return HyperLogLog.wrap(state.toArray());
    }

    @SqlFunction(
            value = "HLL_ESTIMATE(state BINARY) -> NUMBER(18,0)",
            doc = "The count that a state of HLL stands for.")
    public static long estimate(Bytes state) {
        return Math.min(Math.round(read(state).getDistinctCountEstimate()), Digits.powerOfTen(18) - 1);
    }

    @SqlFunction(value = "HLL_EXPORT(state BINARY) -> OBJECT", doc = "A state of HLL as an object.")
    public static Bytes export(Bytes state) {
        BitSet bits = BitSet.valueOf(read(state).getState());
        VariantBuilder out = new VariantBuilder().beginObject().addText("dense").beginArray();
        for (int at = 0; at < REGISTERS * REGISTER_BITS; at += REGISTER_BITS) {
            long[] register = bits.get(at, at + REGISTER_BITS).toLongArray();
            out.addNumber(register.length == 0 ? 0 : register[0], 0);
        }
        return out.endArray()
                .addText("precision")
                .addNumber(PRECISION, 0)
                .addText("version")
                .addNumber(1, 0)
                .endObject()
                .view();
    }

    @SqlFunction(value = "HLL_IMPORT(OBJECT) -> BINARY", doc = "The state that HLL_EXPORT was given.")
    public static Bytes importState(Bytes object) {
        List<Bytes> registers = States.elements(Variant.field(object, Bytes.of("dense")), TYPE);
        if (registers.size() != REGISTERS) {
            throw States.invalid(TYPE);
        }
        BitSet bits = new BitSet();
        for (int index = 0; index < REGISTERS; index++) {
            long register = States.count(registers.get(index), MAX_REGISTER, TYPE);
            for (int bit = 0; bit < REGISTER_BITS; bit++) {
                bits.set(index * REGISTER_BITS + bit, ((register >> bit) & 1) != 0);
            }
        }
        return Bytes.of(Arrays.copyOf(bits.toByteArray(), STATE_BYTES));
    }
}
