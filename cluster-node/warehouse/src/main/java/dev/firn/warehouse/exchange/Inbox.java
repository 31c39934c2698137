package dev.firn.warehouse.exchange;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.spill.BatchCodec;
import dev.firn.engine.spill.HeldBatches;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * What one node receives in one exchange, kept as it came until every sender has ended. It spills rather than refuse,
 * so a query that is slow to read it holds up nobody.
 */
final class Inbox {
    private record Arrival(int sender, int morsel, HeldBatches.Held bytes) {
        Batch batch() {
            return BatchCodec.fromBytes((Bytes) bytes.read().column(0).valueAt(0));
        }
    }

    private final HeldBatches store;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final CompletableFuture<Void> complete = new CompletableFuture<>();
    private int openSenders;

    Inbox(QueryContext context, int senders) {
        store = new HeldBatches(context, "rows from other nodes");
        openSenders = senders;
    }

    synchronized void add(int sender, int morsel, Bytes batch) {
        Vector bytes = new BytesVector(1, batch.array(), new int[] {batch.offset(), batch.end()}, null);
        arrivals.add(new Arrival(sender, morsel, store.add(new Batch(1, List.of(bytes)))));
    }

    synchronized void senderEnded() {
        if (--openSenders == 0) {
            arrivals.sort(Comparator.comparingInt(Arrival::sender).thenComparingInt(Arrival::morsel));
            complete.complete(null);
        }
    }

    /** Waits for all the rows, and gives them sender by sender, each sender's in their order. */
    Source await(QueryContext context) {
        context.await(complete);
        List<Supplier<Batch>> batches = arrivals.stream()
                .<Supplier<Batch>>map(arrival -> arrival::batch)
                .toList();
        return Sources.closing(Sources.fetching(batches), store::close);
    }
}
