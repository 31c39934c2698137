package dev.firn.functions.collecting;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.functions.aggregate.IntegerAtExtreme;
import dev.firn.functions.routine.Accumulator;
import org.jspecify.annotations.Nullable;

/** The value that came with the smallest or largest key. There is a class for each pair of lanes with text in it. */
public abstract sealed class AtExtreme implements Accumulator {
    private static final long OBJECT_BYTES = 160;

    private boolean isEmpty = true;
    private boolean wantsLargest;
    private boolean valueIsNull;
    private long keyHigh;
    private long keyLow;
    private long valueHigh;
    private long valueLow;
    private @Nullable Bytes keyBytes;
    private @Nullable BytesBuilder valueBytes;

    /** Bytes by an integer. */
    public static final class BytesByInteger extends AtExtreme {
        public void update(long key, boolean largest, @Nullable Bytes value) {
            keepIf(takes(key, largest), value);
        }

        public void update(Int128 key, boolean largest, @Nullable Bytes value) {
            keepIf(takes(key, largest), value);
        }
    }

    /** An integer by bytes. */
    public static final class IntegerByBytes extends AtExtreme {
        public void update(Bytes key, boolean largest, @Nullable Int128 value) {
            keepIf(takes(key, largest), value);
        }
    }

    /** Bytes by bytes. */
    public static final class BytesByBytes extends AtExtreme {
        public void update(Bytes key, boolean largest, @Nullable Bytes value) {
            keepIf(takes(key, largest), value);
        }
    }

    static Class<?> of(Lane value, Lane key) {
        if (key == Lane.BYTES) {
            return value == Lane.BYTES ? BytesByBytes.class : IntegerByBytes.class;
        }
        return value == Lane.BYTES ? BytesByInteger.class : IntegerAtExtreme.class;
    }

    final boolean takes(long key, boolean largest) {
        if (isEmpty || keyHigh != keyLow >> 63) {
            return takes(Int128.of(key), largest);
        } else if (largest ? key <= keyLow : key >= keyLow) {
            return false;
        }
        keyHigh = key >> 63;
        keyLow = key;
        return true;
    }

    final boolean takes(Int128 key, boolean largest) {
        boolean better = isBetter(Int128.compare(key, new Int128(keyHigh, keyLow)), largest);
        if (better) {
            keyHigh = key.high();
            keyLow = key.low();
        }
        return better;
    }

    final boolean takes(Bytes key, boolean largest) {
        boolean better = isBetter(keyBytes == null ? 0 : Bytes.compare(key, keyBytes), largest);
        if (better) {
            keyBytes = key.copy();
        }
        return better;
    }

    private boolean isBetter(int order, boolean largest) {
        if (isEmpty) {
            isEmpty = false;
            wantsLargest = largest;
            return true;
        }
        return largest ? order > 0 : order < 0;
    }

    // The test is in here because a method that is seldom called is not inlined, and its argument is then allocated.
    final void keepIf(boolean taken, @Nullable Int128 value) {
        if (taken) {
            valueIsNull = value == null;
            if (value != null) {
                valueHigh = value.high();
                valueLow = value.low();
            }
        }
    }

    final void keepIf(boolean taken, @Nullable Bytes value) {
        if (taken) {
            valueIsNull = value == null;
            if (value != null) {
                keep(value.array(), value.offset(), value.offset() + value.length());
            }
        }
    }

    private void keep(byte[] array, int from, int to) {
        valueBytes =
                (valueBytes == null ? new BytesBuilder() : valueBytes).clear().put(array, from, to);
    }

    @Override
    public void merge(Accumulator accumulator) {
        AtExtreme other = (AtExtreme) accumulator;
        if (!other.isEmpty
                && (other.keyBytes == null
                        ? takes(new Int128(other.keyHigh, other.keyLow), other.wantsLargest)
                        : takes(other.keyBytes, other.wantsLargest))) {
            valueIsNull = other.valueIsNull;
            valueHigh = other.valueHigh;
            valueLow = other.valueLow;
            valueBytes = other.valueBytes;
        }
    }

    @Override
    public @Nullable Value result() {
        return isEmpty || valueIsNull ? null : valueBytes == null ? new Int128(valueHigh, valueLow) : valueBytes.view();
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES
                + (keyBytes == null ? 0 : keyBytes.length())
                + (valueBytes == null ? 0 : 2L * valueBytes.size());
    }
}
