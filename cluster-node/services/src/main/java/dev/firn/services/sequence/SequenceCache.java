package dev.firn.services.sequence;

import dev.firn.metadata.Metadata;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;

/**
 * Values that this node has reserved and not yet handed out. Each reservation is a durable write, so they grow with
 * use. What is left over at a restart becomes a gap.
 */
public final class SequenceCache {
    private static final long LARGEST_RESERVATION = 1 << 16;
    private static final long LARGEST_FOR_SINGLE_DRAWS = 100;

    private final Metadata metadata;
    private final Map<Counter, Stock> stocks = new ConcurrentHashMap<>();

    private static final class Stock {
        long next;
        long left;
        long drawn;
    }

    public SequenceCache(Metadata metadata) {
        this.metadata = metadata;
    }

    /** The values for one statement. Several workers may draw at once. */
    public LongSupplier draws(Counter counter) {
        Stock stock = stocks.computeIfAbsent(counter, _ -> new Stock());
        return new LongSupplier() {
            private long drawnHere;

            @Override
            public long getAsLong() {
                synchronized (stock) {
                    if (stock.left == 0) {
                        long wanted = Math.max(drawnHere, Math.min(stock.drawn / 10, LARGEST_FOR_SINGLE_DRAWS));
                        long count = Math.clamp(wanted, 1, LARGEST_RESERVATION);
                        stock.next = metadata.reserveValues(
                                counter.objectId(), counter.columnId(), counter.start(), counter.increment(), count);
                        stock.left = count;
                    }
                    long value = stock.next;
                    stock.next += counter.increment();
                    stock.left--;
                    stock.drawn++;
                    drawnHere++;
                    return value;
                }
            }
        };
    }
}
