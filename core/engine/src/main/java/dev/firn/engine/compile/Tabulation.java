package dev.firn.engine.compile;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.firn.columnar.encoding.TextDictionary;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An expression's value for each cell of a grid. A query's workers meet a partition's dictionary at about the same time,
 * so they share the work on a large one, a batch at a time.
 */
final class Tabulation {
    /** By identity, so nothing passes from one query to another. An entry lasts until the next collection. */
    private static final Cache<List<Integer>, Tabulation> SHARED =
            Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    /** A table lies outside the memory budget, so it may outgrow its dictionary by only this much. */
    private static final long SPARE_BYTES = 16 << 20;

    private final Lane lane;
    private final int cells;
    private final @Nullable Object subject;
    private final @Nullable BytesVector dictionary;
    private final @Nullable Vector[] parts;
    private final AtomicInteger claimed = new AtomicInteger();
    private final Semaphore ended = new Semaphore(0);
    private final AtomicLong room;
    private boolean assembled;
    private @Nullable Vector table;

    private Tabulation(Lane lane, int cells, @Nullable Object subject, @Nullable BytesVector dictionary) {
        this.lane = lane;
        this.cells = cells;
        this.subject = subject;
        this.dictionary = dictionary;
        room = new AtomicLong(SPARE_BYTES + (dictionary == null ? 0 : 2 * dictionary.flatBytes()));
        parts = new Vector[Math.ceilDiv(cells, Batch.MAX_ROWS)];
    }

    static Tabulation alone(Lane lane, int cells) {
        return new Tabulation(lane, cells, null, null);
    }

    /**
     * For cells that are the dictionary's entries, and perhaps NULL after them. {@code subject} is a part of the plan
     * that stands for what is computed.
     */
    @SuppressWarnings("ReferenceEquality")
    static Tabulation shared(Lane lane, int cells, Object subject, BytesVector dictionary) {
        if (cells <= Batch.MAX_ROWS) {
            return alone(lane, cells);
        }
        Tabulation found = SHARED.get(
                List.of(System.identityHashCode(subject), System.identityHashCode(dictionary), cells),
                _ -> new Tabulation(lane, cells, subject, dictionary));
        return found.subject == subject && found.dictionary == dictionary ? found : alone(lane, cells);
    }

    /** Null if it grows too large, or a value fails, which no live row need have. {@code values} evaluates the cells that it is given. */
    @Nullable
    Vector complete(Function<int[], Vector> values) {
        for (int part = claimed.getAndIncrement(); part < parts.length; part = claimed.getAndIncrement()) {
            int from = part * Batch.MAX_ROWS;
            int count = Math.min(Batch.MAX_ROWS, cells - from);
            try {
                int[] numbers = new int[count];
                Arrays.setAll(numbers, index -> from + index);
                Vector computed = values.apply(numbers);
                if (room.addAndGet(-computed.flatBytes()) < 0) {
                    break;
                }
                VectorBuffer copy = VectorBuffer.of(lane);
                copy.append(computed, 0, count);
                parts[part] = copy.view();
            } catch (FirnException _) {
                break;
            } finally {
                // After a failure, the parts that no one has begun end with it.
                ended.release(
                        parts[part] != null ? 1 : 1 + Math.max(0, parts.length - claimed.getAndSet(parts.length)));
            }
        }
        return assemble();
    }

    private synchronized @Nullable Vector assemble() {
        if (!assembled) {
            assembled = true;
            ended.acquireUninterruptibly(parts.length);
            VectorBuffer all = VectorBuffer.of(lane);
            all.reserve(cells);
            for (Vector part : parts) {
                if (part == null) {
                    return null;
                }
                all.append(part, 0, part.size());
            }
            Arrays.fill(parts, null);
            table = all.view() instanceof BytesVector flat ? TextDictionary.coded(flat) : all.view();
        }
        return table;
    }
}
