package dev.firn.columnar.variant;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.BytesBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the fields of an object that is being built in order of key, on a copy of their bytes. */
final class FieldSorter {
    private final BytesBuilder copy = new BytesBuilder();
    private final List<Field> fields = new ArrayList<>();
    private @Nullable Bytes repeatedKey;

    private record Field(Bytes key, Bytes value) {}

    /** Sorts the entries that end at {@code ends[from, to)}, and gives the number of distinct keys. */
    int sort(Bytes written, int start, int[] ends, int from, int to) {
        Bytes body = copy.clear().put(written.slice(start, written.length())).view();
        fields.clear();
        for (int key = from, keyStart = 0; key < to; key += 2) {
            int valueStart = ends[key] - start;
            int end = ends[key + 1] - start;
            fields.add(new Field(body.slice(keyStart, valueStart), body.slice(valueStart, end)));
            keyStart = end;
        }
        // The sort is stable, so the last of equal keys is the one that was added last.
        fields.sort((left, right) -> Bytes.compare(left.key(), right.key()));
        repeatedKey = null;
        int kept = 0;
        for (int index = 0; index < fields.size(); index++) {
            if (index + 1 < fields.size() && Bytes.equal(key(index), key(index + 1))) {
                repeatedKey = Variant.bytesValue(key(index));
            } else {
                fields.set(kept++, fields.get(index));
            }
        }
        return kept;
    }

    Bytes key(int field) {
        return fields.get(field).key();
    }

    Bytes value(int field) {
        return fields.get(field).value();
    }

    @Nullable
    Bytes repeatedKey() {
        return repeatedKey;
    }
}
