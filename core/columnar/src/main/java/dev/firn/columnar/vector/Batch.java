package dev.firn.columnar.vector;

import java.util.List;
import java.util.stream.IntStream;

/** Rows as vectors of equal size. There may be rows and no columns. */
public record Batch(int size, List<Vector> columns) {
    /** The most rows in a batch between operators: few enough that its columns stay in the processor's cache. */
    public static final int MAX_ROWS = 2048;

    /** A column of text is {@link #rearranged} far quicker up to this size, which fits the processor's cache. */
    public static final long CACHED_TEXT_BYTES = 1_200_000;

    public Vector column(int index) {
        return columns.get(index);
    }

    /**
     * The listed rows as batches of their own, cut before each of the {@code cuts}, which rise from 0 to their number.
     * It takes a column at a time, so that what is read out of order is more likely in the processor's cache.
     */
    public List<Batch> rearranged(int[] rows, int[] cuts) {
        Vector[][] pieces = new Vector[cuts.length - 1][columns.size()];
        for (int column = 0; column < columns.size(); column++) {
            for (int piece = 0; piece < pieces.length; piece++) {
                VectorBuffer exact = VectorBuffer.of(column(column).lane());
                exact.gather(column(column), rows, cuts[piece], cuts[piece + 1] - cuts[piece]);
                pieces[piece][column] = exact.view();
            }
        }
        return IntStream.range(0, pieces.length)
                .mapToObj(piece -> new Batch(cuts[piece + 1] - cuts[piece], List.of(pieces[piece])))
                .toList();
    }

    /** Those rows in arrays of their own, which may be kept. */
    public Batch copy(int from, int to) {
        BatchBuffer copy = new BatchBuffer(columns.stream().map(Vector::lane).toList());
        copy.append(this, from, to - from);
        return copy.view();
    }

    /** The bytes of the largest column that spells out its text. */
    public long mostTextBytes() {
        return columns.stream()
                .mapToLong(column -> column instanceof BytesVector ? column.flatBytes() : 0)
                .max()
                .orElse(0);
    }
}
