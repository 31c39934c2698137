package dev.firn.engine.join;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Joins the build side's batches into whole columns. */
final class Columns {
    private Columns() {}

    /** Bytes come as a dictionary, so that a match copies a code and not a string. */
    static Vector concatenate(List<Batch> batches, int column, Lane lane, int rows) {
        List<Vector> parts = batches.stream().map(batch -> batch.column(column)).toList();
        VectorBuffer whole = VectorBuffer.of(lane);
        whole.reserve(rows);
        for (Vector part : lane == Lane.BYTES ? withOneDictionary(parts, rows) : parts) {
            whole.append(part, 0, part.size());
        }
        return whole.view() instanceof BytesVector flat ? DictionaryVector.of(flat) : whole.view();
    }

    /** Puts several small dictionaries end to end. Anything else stays as it is. */
    private static List<Vector> withOneDictionary(List<Vector> parts, int rows) {
        IdentityHashMap<BytesVector, Integer> firstCodes = new IdentityHashMap<>();
        BytesBuffer entries = new BytesBuffer();
        for (Vector part : parts) {
            if (!(part instanceof DictionaryVector coded)) {
                return parts;
            }
            if (firstCodes.putIfAbsent(coded.dictionary(), entries.size()) == null) {
                if (entries.size() + coded.dictionary().size() > rows / 2) {
                    return parts;
                }
                entries.append(coded.dictionary(), 0, coded.dictionary().size());
            }
        }
        BytesVector dictionary = (BytesVector) entries.view();
        List<Vector> shifted = new ArrayList<>();
        for (Vector part : parts) {
            DictionaryVector coded = (DictionaryVector) part;
            int first = Objects.requireNonNull(firstCodes.get(coded.dictionary()));
            int[] codes = new int[part.size()];
            Arrays.setAll(codes, row -> coded.codes()[row] + first);
            shifted.add(new DictionaryVector(part.size(), codes, part.nulls(), dictionary));
        }
        return shifted;
    }
}
