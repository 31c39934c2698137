package dev.firn.reclusterer.runs;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.value.Value;
import dev.firn.reclusterer.key.KeyRange;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition's place on the key.
 *
 * @param label the same for partitions that one sort wrote; null if no sort on this key did
 */
public record Piece(
        PartitionVersion partition,
        KeyRange range,
        @Nullable Value label) {
    static final Comparator<Piece> KEY_ORDER = Comparator.<Piece, List<KeyRange.End>>comparing(
                    piece -> piece.range.min(), KeyRange::compare)
            .thenComparing(piece -> piece.range.max(), KeyRange::compare);

    public static long rows(List<Piece> pieces) {
        return pieces.stream().mapToLong(piece -> piece.partition.liveRows()).sum();
    }
}
