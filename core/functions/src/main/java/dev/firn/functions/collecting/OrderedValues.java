package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.routine.Accumulator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps values with a key each, and gives them in the order of the keys. Equal keys keep the order of arrival. */
public abstract sealed class OrderedValues implements Accumulator {
    private static final long ENTRY_BYTES = 64;
    private static final Comparator<Entry> BY_KEY = (left, right) -> Bytes.compare(left.key(), right.key());

    /** A key and then a value, in one array. */
    record Entry(byte[] bytes, int keyLength) {
        Bytes key() {
            return new Bytes(bytes, 0, keyLength);
        }

        Bytes value() {
            return new Bytes(bytes, keyLength, bytes.length - keyLength);
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private long retained = ENTRY_BYTES;
    /** What the constant arguments said; a state that has seen no row does not know yet. */
    byte @Nullable [] delimiter;

    boolean descending;
    int limit = Integer.MAX_VALUE;

    /** LISTAGG. */
    public static final class AsText extends OrderedValues {
        public void update(Bytes value, Bytes key, Bytes between) {
            delimiter = delimiter == null ? between.toArray() : delimiter;
            add(key, value);
        }

        @Override
        public Value result() {
            BytesBuilder text = new BytesBuilder();
            Bytes between = Bytes.EMPTY;
            for (Entry entry : sorted()) {
                text.put(between).put(entry.value());
                between = Bytes.of(Objects.requireNonNull(delimiter));
            }
            return text.view();
        }
    }

    /** ARRAY_AGG. */
    public static final class AsArray extends OrderedValues {
        public void update(Bytes variant, Bytes key) {
            add(key, variant);
        }

        @Override
        public Value result() {
            return array();
        }
    }

    /** OBJECT_AGG. */
    public static final class AsObject extends OrderedValues {
        public void update(Bytes variant, Bytes key) {
            add(key, variant);
        }

        @Override
        public Value result() {
            VariantBuilder object = new VariantBuilder().beginObject();
            sorted().forEach(entry -> object.addText(entry.key()).add(entry.value()));
            return object.endObject().view();
        }
    }

    /** MIN_BY and MAX_BY with a count. */
    public static final class AtExtremes extends OrderedValues {
        public void update(Bytes key, boolean largest, @Nullable Bytes variant, int count) {
            descending = largest;
            limit = count;
            add(key, variant == null ? Variant.UNDEFINED : variant);
        }

        @Override
        public @Nullable Value result() {
            return sorted().isEmpty() ? null : array();
        }
    }

    final void add(Bytes key, Bytes value) {
        byte[] bytes = new byte[key.length() + value.length()];
        System.arraycopy(key.array(), key.offset(), bytes, 0, key.length());
        System.arraycopy(value.array(), value.offset(), bytes, key.length(), value.length());
        entries.add(new Entry(bytes, key.length()));
        retained += ENTRY_BYTES + bytes.length;
        if (entries.size() / 2 > limit) {
            sorted();
        }
    }

    /** Sorts the entries, and drops those past the limit. */
    final List<Entry> sorted() {
        entries.sort(descending ? BY_KEY.reversed() : BY_KEY);
        while (entries.size() > limit) {
            retained -= ENTRY_BYTES + entries.removeLast().bytes().length;
        }
        return entries;
    }

    final Bytes array() {
        VariantBuilder array = new VariantBuilder().beginArray();
        sorted().forEach(entry -> array.add(entry.value()));
        return array.endArray().view();
    }

    @Override
    public void merge(Accumulator accumulator) {
        if (accumulator instanceof OrderedValues other && !other.entries.isEmpty()) {
            delimiter = other.delimiter;
            descending = other.descending;
            limit = other.limit;
            entries.addAll(other.entries);
            retained += other.retained;
        }
    }

    @Override
    public long retainedBytes() {
        return retained;
    }
}
