package dev.firn.engine.pipeline;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Small sources, and ways to combine sources. */
public final class Sources {
    private static final int MORSEL_BATCHES = 16;
    private static final int MORSEL_ROWS = MORSEL_BATCHES * Batch.MAX_ROWS;

    private Sources() {}

    public static Source empty() {
        return concat(List.of());
    }

    /** Rows held in memory, in batches of any size. */
    public static Source of(List<Batch> batches) {
        record Slice(Batch batch, int from, int to) {}
        List<Slice> slices = new ArrayList<>();
        for (Batch batch : batches) {
            for (int from = 0; from < batch.size(); from += MORSEL_ROWS) {
                slices.add(new Slice(batch, from, Math.min(batch.size(), from + MORSEL_ROWS)));
            }
        }
        return new NumberedSource(slices.size()) {
            @Override
            protected MorselReader openReader() {
                return (morsel, out) -> {
                    Slice slice = slices.get(morsel);
                    push(slice.batch(), slice.from(), slice.to(), out);
                };
            }
        };
    }

    /** Batches of the usual size, each fetched when its turn comes. */
    public static Source fetching(List<? extends Supplier<Batch>> batches) {
        return new NumberedSource(Math.ceilDiv(batches.size(), MORSEL_BATCHES)) {
            @Override
            protected MorselReader openReader() {
                return (morsel, out) -> {
                    int end = Math.min(batches.size(), (morsel + 1) * MORSEL_BATCHES);
                    for (int index = morsel * MORSEL_BATCHES; index < end && !out.isSatisfied(); index++) {
                        out.accept(batches.get(index).get());
                    }
                };
            }
        };
    }

    /** Pushes some rows of a batch of any size, in batches of the usual size. */
    public static void push(Batch batch, int from, int to, Operator out) {
        if (from == 0 && to == batch.size() && to > 0 && to <= Batch.MAX_ROWS) {
            out.accept(batch);
            return;
        }
        BatchBuffer buffer =
                new BatchBuffer(batch.columns().stream().map(Vector::lane).toList());
        for (int start = from; start < to && !out.isSatisfied(); start += Batch.MAX_ROWS) {
            buffer.clear();
            buffer.append(batch, start, Math.min(Batch.MAX_ROWS, to - start));
            out.accept(buffer.view());
        }
    }

    public static Source concat(List<Source> parts) {
        return parts.size() == 1 ? parts.getFirst() : new ConcatenatedSource(parts);
    }

    /** The same rows, and {@code release} runs when the source is closed. */
    public static Source closing(Source source, Runnable release) {
        return new ForwardingSource(source) {
            @Override
            public void close() {
                super.close();
                release.run();
            }
        };
    }
}
