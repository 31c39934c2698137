package dev.firn.engine.share;

import dev.firn.columnar.vector.Batch;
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
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** All the rows of a source in their order, to be read any number of times. They spill if need be. */
public final class StoredRows implements AutoCloseable {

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

    public long rowCount() {
        return batches.stream().mapToLong(HeldBatches.Held::rows).sum();
    }

    public void forEach(Consumer<Batch> visitor) {
        batches.forEach(batch -> visitor.accept(batch.read()));
    }

    public Source read() {
        return Sources.fetching(
                batches.stream().<Supplier<Batch>>map(batch -> batch::read).toList());
    }

    /** Up to that many rows, from all over. */
    public Source sample(int rows) {
        int stride = Math.ceilDiv(batches.size(), rows);
        return Sources.fetching(IntStream.range(0, Math.min(rows, batches.size()))
                .filter(index -> index * stride < batches.size())
                .<Supplier<Batch>>mapToObj(index -> () -> {
                    Batch batch = batches.get(index * stride).read();
                    return batch.copy(batch.size() / 2, batch.size() / 2 + 1);
                })
                .toList());
    }

    @Override
    public void close() {
        stores.forEach(HeldBatches::close);
    }
}
