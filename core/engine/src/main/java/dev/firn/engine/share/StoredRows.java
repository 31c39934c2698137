package dev.firn.engine.share;

import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.spill.HeldBatches;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** All the rows of a source in their order, to be read any number of times. They spill if need be. */
public final class StoredRows implements AutoCloseable {
    private static final int BATCHES_PER_MORSEL = 16;

    private final List<HeldBatches> stores;
    private final List<HeldBatches.Held> batches;

    private StoredRows(List<HeldBatches> stores, List<HeldBatches.Held> batches) {
        this.stores = stores;
        this.batches = batches;
    }

    public static StoredRows of(QueryContext context, Source source) {
        List<HeldBatches> stores = Collections.synchronizedList(new ArrayList<>());
        Map<Integer, List<HeldBatches.Held>> byMorsel = Collections.synchronizedMap(new TreeMap<>());
        context.run(source, () -> new Operator() {
            private final HeldBatches store = new HeldBatches(context, "a shared result");
            private List<HeldBatches.Held> current = new ArrayList<>();

            @Override
            public void beginMorsel(int morsel) {
                current = new ArrayList<>();
                byMorsel.put(morsel, current);
            }

            @Override
            public void accept(Batch batch) {
                current.add(store.add(batch));
            }

            @Override
            public void finish() {

                stores.add(store);
            }
        });
        return new StoredRows(
                stores, byMorsel.values().stream().flatMap(List::stream).toList());
    }

    /** Reads them once, one after another, and then frees them. */
    static Source concat(List<StoredRows> parts) {
        StoredRows all = new StoredRows(
                parts.stream().flatMap(part -> part.stores.stream()).toList(),
                parts.stream().flatMap(part -> part.batches.stream()).toList());
        return Sources.closing(all.read(), all::close);
    }

    boolean isEmpty() {
        return batches.isEmpty();
    }

    public void forEach(Consumer<Batch> visitor) {
        batches.forEach(batch -> visitor.accept(batch.read()));
    }

    Source read() {
        return new NumberedSource(Math.ceilDiv(batches.size(), BATCHES_PER_MORSEL)) {
            @Override
            protected MorselReader openReader() {
                return (morsel, out) -> {
                    int end = Math.min(batches.size(), (morsel + 1) * BATCHES_PER_MORSEL);
                    for (int index = morsel * BATCHES_PER_MORSEL; index < end && !out.isSatisfied(); index++) {
                        out.accept(batches.get(index).read());
                    }
                };
            }
        };
    }

    @Override
    public void close() {
        stores.forEach(HeldBatches::close);
    }
}
