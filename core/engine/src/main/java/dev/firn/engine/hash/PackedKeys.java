package dev.firn.engine.hash;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keys of integers as one long each, which is equal exactly when they are. Any key beyond the ranges gets -1. */
public final class PackedKeys {
    private final int columns;
    private final KeyPacking packing;

    private PackedKeys(KeyStore ranges) {
        columns = ranges.width;
        packing = new KeyPacking(ranges, _ -> 0);
    }

    /** For the ranges of those keys, or null if they need more bits. */
    public static @Nullable PackedKeys around(Batch keys, int maxBits) {
        Words[] words = new Words[keys.columns().size()];
        for (int column = 0; column < words.length; column++) {
            Vector key = keys.column(column);
            if (!(key instanceof LongVector longs)) {
                return null;
            }
            words[column] = new Words(longs.values(), longs.min(), longs.max(), false);
        }
        KeyStore ranges = new KeyStore(words.length);
        ranges.prepare(words, 0);
        return KeyPacking.bits(ranges) <= maxBits ? new PackedKeys(ranges) : null;
    }

    /** For one thread. */
    public BiConsumer<Batch, long[]> packer() {
        KeyCodec[] codecs = new KeyCodec[columns];
        Arrays.setAll(codecs, _ -> new KeyCodec(Lane.INTEGER, new BytesInterner()));
        return (keys, packed) -> {
            Words[] words = new Words[columns];
            Arrays.setAll(words, column -> codecs[column].encode(keys.column(column), false));
            packing.pack(words, keys.size(), packed);
        };
    }
}
