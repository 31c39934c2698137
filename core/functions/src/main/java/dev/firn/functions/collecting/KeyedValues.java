package dev.firn.functions.collecting;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.Vector;
import java.util.Arrays;
import java.util.Comparator;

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
        record Pair(Bytes key, Bytes value) {}
        Vector all = strings.view();
        Pair[] pairs = new Pair[size()];
        Arrays.setAll(pairs, index -> new Pair((Bytes) all.valueAt(2 * index), (Bytes) all.valueAt(2 * index + 1)));
        Comparator<Pair> byKey = (left, right) -> Bytes.compare(left.key(), right.key());
        Arrays.sort(pairs, descending ? byKey.reversed() : byKey);
        KeyedValues sorted = new KeyedValues();
        for (int index = 0; index < Math.min(limit, pairs.length); index++) {
            sorted.add(pairs[index].key(), pairs[index].value());
        }
        return sorted;
    }
}
