package dev.firn.warehouse.exchange;

import dev.firn.columnar.encoding.CommonDictionary;
import dev.firn.columnar.encoding.CommonDictionary.Recoding;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.spill.BatchCodec;
import dev.firn.engine.spill.HeldBatches;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * What one node receives in one exchange, kept as it came until every sender has ended. It spills rather than refuse,
 * so a query that is slow to read it holds up nobody.
 */
final class Inbox {
    private record Arrival(int sender, int morsel, HeldBatches.Held bytes) {}

    private record SentColumn(int sender, int column) {}

    private final Map<SentColumn, BytesVector> dictionaries = new HashMap<>();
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

    synchronized void addDictionary(int sender, int column, Bytes entries) {
        dictionaries.put(new SentColumn(sender, column), (BytesVector)
                BatchCodec.fromBytes(entries).column(0));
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
        Map<SentColumn, Recoding> recodings = unifyDictionaries();
        List<Supplier<Batch>> batches = arrivals.stream()
                .<Supplier<Batch>>map(arrival -> () -> decode(arrival, recodings))
                .toList();
        return Sources.closing(Sources.fetching(batches), store::close);
    }

    /** The first round fills each column's dictionary, so that the second gives every sender the same one. */
    private Map<SentColumn, Recoding> unifyDictionaries() {
        Map<Integer, CommonDictionary> byColumn = new HashMap<>();
        Map<SentColumn, Recoding> recodings = new HashMap<>();
        for (int round = 0; round < 2; round++) {
            dictionaries.forEach((sent, entries) -> recodings.put(
                    sent,
                    byColumn.computeIfAbsent(sent.column(), _ -> new CommonDictionary())
                            .recode(entries)));
        }
        return recodings;
    }

    private static Batch decode(Arrival arrival, Map<SentColumn, Recoding> recodings) {
        Batch sent =
                BatchCodec.fromBytes((Bytes) arrival.bytes().read().column(0).valueAt(0));
        List<Vector> columns = new ArrayList<>(sent.columns());
        for (int column = 0; column < columns.size(); column++) {
            Recoding recoding = recodings.get(new SentColumn(arrival.sender(), column));
            if (recoding != null && columns.get(column) instanceof LongVector codes) {
                columns.set(column, SentCodes.decode(codes, recoding));
            }
        }
        return new Batch(sent.size(), columns);
    }
}
