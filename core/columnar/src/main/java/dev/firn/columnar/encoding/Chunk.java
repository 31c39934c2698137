package dev.firn.columnar.encoding;

import dev.firn.columnar.value.Real;
import dev.firn.columnar.vector.BytesVector;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One column of one block, read in place from its {@link LightForm}. */
public final class Chunk {
    final ChunkKind kind;
    private final double divisor;
    private final int rows;
    private final Part[] parts;
    private final @Nullable BytesVector dictionary;

    /** The dictionary is asked for only if the chunk holds codes. */
    public Chunk(MemorySegment light, Supplier<BytesVector> partitionDictionary) {
        kind = ChunkKind.of((int) light.get(Part.WORD, LightForm.KIND));
        rows = (int) light.get(Part.WORD, LightForm.ROWS);
        divisor = (double) Math.powExact(10L, (int) light.get(Part.WORD, LightForm.DECIMALS));
        parts = new Part[kind.parts()];
        long start = LightForm.FIRST_PART;
        for (int index = 0; index < parts.length; index++) {
            parts[index] = Part.at(light, start);
            start += LightForm.partBytes(parts[index].width(), parts[index].count());
        }
        dictionary = kind == ChunkKind.CODES ? partitionDictionary.get() : null;
    }

    public int rows() {
        return rows;
    }

    /** Null unless the chunk holds codes. */
    public @Nullable BytesVector dictionary() {
        return dictionary;
    }

    public boolean holdsLongs() {
        return kind == ChunkKind.LONGS;
    }

    public boolean holdsReals() {
        return kind == ChunkKind.REALS || kind == ChunkKind.DECIMAL_REALS;
    }

    /** Keeps the rows whose long, code or {@link Real#toOrderedBits} is in the set, and the NULL rows if asked to. */
    public void keep(IntegerSet set, boolean keepNulls, RowBitmap selected) {
        long[] words = selected.words();
        long[] keptNulls = new long[keepNulls && nulls().count() > 0 ? selected.wordCount() : 0];
        for (int word = 0; word < keptNulls.length; word++) {
            keptNulls[word] = words[word] & nulls().offsets().get(Part.WORD, 8L * word);
        }
        removeNulls(selected);
        SetFilter.keep(sequence(0), holdsReals() ? storedFor(set) : set, selected);
        for (int word = 0; word < keptNulls.length; word++) {
            words[word] |= keptNulls[word];
        }
    }

    double realOf(long stored) {
        return kind == ChunkKind.REALS ? Real.fromOrderedBits(stored) : stored / divisor;
    }

    private IntegerSet storedFor(IntegerSet floats) {
        Part values = sequence(0).values();
        return floats.sourcesUnder(stored -> Real.toOrderedBits(realOf(stored)), values.base(), values.max());
    }

    /** Whether a set holds all of the chunk's range, so that it could remove only NULLs. */
    public boolean liesWithin(IntegerSet set) {
        Part values = sequence(0).values();
        IntegerSet simplest = set.simplestWithin(values.base(), values.max());
        return simplest.isOneRange() && simplest.min(0) <= values.base() && simplest.max(0) >= values.max();
    }

    public void removeNulls(RowBitmap selected) {
        MemorySegment nulls = nulls().offsets();
        long[] words = selected.words();
        int wordCount = nulls().count() == 0 ? 0 : selected.wordCount();
        for (int word = 0; word < wordCount; word++) {
            words[word] &= ~nulls.get(Part.WORD, 8L * word);
        }
    }

    Part nulls() {
        return parts[0];
    }

    Sequence sequence(int index) {
        return new Sequence(parts[1 + 2 * index], parts[2 + 2 * index]);
    }

    Part textStarts() {
        return parts[1];
    }

    MemorySegment text() {
        return parts[2].offsets();
    }
}
