package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.routine.Accumulator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps values with a key each, and gives them in the order of the keys. Equal keys keep the order of arrival. */
public abstract class OrderedValues extends KeyedValues implements Accumulator {
    private static final long OBJECT_BYTES = 72;

    /** What the constant arguments said; a state that has seen no row does not know yet. */
    byte @Nullable [] delimiter;

    boolean descending;
    int limit = Integer.MAX_VALUE;

    /** LISTAGG. */
    public static final class AsText extends OrderedValues {
        public void update(Bytes value, Bytes key, Bytes between) {
            delimiter = delimiter == null ? between.toArray() : delimiter;
            append(key, value);
        }

        @Override
        public Value result() {
            BytesBuilder text = new BytesBuilder();
            Cursor pairs = sorted();
            for (int index = 0; index < size(); index++) {
                if (index > 0) {
                    text.put(Bytes.of(Objects.requireNonNull(delimiter)));
                }
                text.put(pairs.next().value());
            }
            return text.view();
        }
    }
    /** ARRAY_AGG. */
    public static final class AsArray extends OrderedValues {
        public void update(Bytes variant, Bytes key) {
            append(key, variant);
        }

        @Override
        public Value result() {
            return array();
        }
    }

    /** OBJECT_AGG. */
    public static final class AsObject extends OrderedValues {
        public void update(Bytes variant, Bytes key) {
            append(key, variant);
        }

        @Override
        public Value result() {
            VariantBuilder object = new VariantBuilder().beginObject();
            Cursor pairs = sorted();
            for (int index = 0; index < size(); index++) {
                object.addText(pairs.next().key()).add(pairs.value());
            }
            return object.endObject().view();
        }
    }

    /** Sorts the pairs, and drops those past the limit. */
    final Cursor sorted() {
        sort(descending, limit);
        return new Cursor();
    }

    final Bytes array() {
        Cursor pairs = sorted();
        VariantBuilder array = new VariantBuilder().beginArray();
        for (int index = 0; index < size(); index++) {
            array.add(pairs.next().value());
        }
        return array.endArray().view();
    }

    @Override
    public void merge(Accumulator accumulator) {
        if (accumulator instanceof OrderedValues other && other.size() > 0) {
            delimiter = other.delimiter;
            descending = other.descending;
            limit = other.limit;
            appendAll(other);
        }
    }

    @Override
    public long retainedBytes() {
        return OBJECT_BYTES + bytes();
    }
}
