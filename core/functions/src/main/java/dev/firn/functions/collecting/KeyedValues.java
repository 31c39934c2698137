package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.BytesBuffer;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Pairs of a key and a value, end to end in one array, since an object for each would keep the collector busy. */
final class KeyedValues {
    private final BytesBuffer strings = new BytesBuffer();
    private boolean hasKeys;

    int size() {
        return strings.size() / 2;
    }

    long retainedBytes() {
        return strings.retainedBytes();
    }

    void add(Bytes key, Bytes value) {
        strings.appendBytes(key);
        strings.appendBytes(value);
        hasKeys |= key.length() > 0;
    }

    void addAll(KeyedValues other) {
        strings.append(other.strings.view(), 0, other.strings.size());
        hasKeys |= other.hasKeys;
    }

    Bytes key(int index) {
        return (Bytes) strings.view().valueAt(2 * index);
    }

    Bytes value(int index) {
        return (Bytes) strings.view().valueAt(2 * index + 1);
    }

    /** The first pairs in the order of the keys, equal keys in their order here. */
    KeyedValues sorted(boolean descending, int limit) {
        if (!hasKeys && size() <= limit) {
            return this;
        }
        Comparator<Integer> byKey = (left, right) -> Bytes.compare(key(left), key(right));
        KeyedValues sorted = new KeyedValues();
        IntStream.range(0, size())
                .boxed()
                .sorted(descending ? byKey.reversed() : byKey)
                .limit(limit)
                .forEachOrdered(index -> sorted.add(key(index), value(index)));
        return sorted;
    }
}
