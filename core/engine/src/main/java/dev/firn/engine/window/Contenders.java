package dev.firn.engine.window;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.hash.GroupTable;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.sort.KeyWords;
import dev.firn.engine.sort.RowOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One worker's sieve before the sort, where only the first few rows of each partition are wanted. It drops the rows that
 * enough others beat in the first key of the order. Where that proves not to pay, it passes all on.
 */
final class Contenders extends Relay {
    static final int MAX_WANTED = 100;

    private static final int FEWEST_TO_SIFT = 16 * Batch.MAX_ROWS;
    private static final int CACHED_PARTITIONS = 150_000;
    private static final int TRIAL_ROWS = 1 << 18;
    private static final double MAX_USEFUL_SHARE_KEPT = 0.85;
    private static final long MAX_BYTES = 1 << 30;

    private final List<Lane> lanes;
    private final int[] partitionKeys;
    private final RowOrder.Key key;
    private final int wanted;
    private final Reservation memory;
    private final int[] ids = new int[Batch.MAX_ROWS];
    private final long[] scores = new long[Batch.MAX_ROWS];
    private final int[] picks = new int[Batch.MAX_ROWS];
    private GroupTable partitions;

    /** The highest scores of each partition, in descending order. */
    private long[] best = {};

    private BatchBuffer held;
    private int[] heldIds = {};
    private long[] heldScores = {};
    private int siftAt = FEWEST_TO_SIFT;
    private long seen;
    private boolean passesAll;

    Contenders(
            QueryContext context, List<Lane> lanes, RowOrder order, int partitionKeyCount, int wanted, Operator next) {
        super(next);
        this.lanes = lanes;
        this.wanted = wanted;
        partitionKeys = order.keys().stream()
                .limit(partitionKeyCount)
                .mapToInt(RowOrder.Key::position)
                .toArray();
        key = order.keys().get(partitionKeyCount);
        partitions =
                new GroupTable(IntStream.of(partitionKeys).mapToObj(lanes::get).toList());
        held = new BatchBuffer(lanes);
        memory = context.reserve("a window's first rows");
    }

    @Override
    public void accept(Batch batch) {
        if (passesAll) {
            next.accept(batch);
            return;
        }
        partitions.add(Layout.pick(batch, partitionKeys), ids);
        // A row never has a lower score than one that comes after it.
        long ofNull = key.nullsFirst() ? Long.MAX_VALUE : Long.MIN_VALUE;
        KeyWords.readRoughly(batch.column(key.position()), !key.descending(), ofNull, scores);
        noteBest(batch.size());
        hold(batch);
        seen += batch.size();
        boolean gains = partitions.size() < CACHED_PARTITIONS || !partitions.isHashed();
        if (held.size() >= siftAt) {
            sift();
            gains &= seen < TRIAL_ROWS || held.size() < MAX_USEFUL_SHARE_KEPT * (double) seen;
        }
        // Twice the size, since sifting and growing copy.
        long bytes = 2 * (held.retainedBytes() + partitions.retainedBytes() + 8L * best.length + 12L * heldIds.length);
        if (!gains || bytes > MAX_BYTES || !memory.tryResize(bytes)) {
            release();
        }
    }

    private void noteBest(int rows) {
        int known = best.length;
        if (partitions.size() * wanted > known) {
            best = Arrays.copyOf(best, Math.max(partitions.size() * wanted, 2 * known));
            Arrays.fill(best, known, best.length, Long.MIN_VALUE);
        }
        for (int row = 0; row < rows; row++) {
            int first = ids[row] * wanted;
            int at = first + wanted - 1;
            for (; at > first && best[at - 1] < scores[row]; at--) {
                best[at] = best[at - 1];
            }
            best[at] = Math.max(best[at], scores[row]);
        }
    }

    /** Gives 1 or 0. */
    private int contends(int id, long score) {
        return score >= best[id * wanted + wanted - 1] ? 1 : 0;
    }

    private void hold(Batch batch) {
        if (heldIds.length < held.size() + batch.size()) {
            heldIds = Arrays.copyOf(heldIds, 2 * (held.size() + batch.size()));
            heldScores = Arrays.copyOf(heldScores, heldIds.length);
        }
        int count = 0;
        for (int row = 0, start = held.size(); row < batch.size(); row++) {
            picks[count] = row;
            heldIds[start + count] = ids[row];
            heldScores[start + count] = scores[row];
            count += contends(ids[row], scores[row]);
        }
        held.gather(batch, picks, 0, count);
    }

    /** Drops the held rows that later ones have beaten. */
    private void sift() {
        int[] kept = new int[held.size()];
        int count = 0;
        for (int row = 0; row < kept.length; row++) {
            kept[count] = row;
            heldIds[count] = heldIds[row];
            heldScores[count] = heldScores[row];
            count += contends(heldIds[count], heldScores[count]);
        }
        Batch all = held.view();
        siftAt = Math.max(FEWEST_TO_SIFT, 2 * count);
        held = new BatchBuffer(lanes);
        held.gather(all, kept, 0, count);
    }

    private void release() {
        Batch rows = held.view();
        passesAll = true;
        partitions = new GroupTable(List.of());
        held = new BatchBuffer(lanes);
        best = new long[0];
        heldIds = new int[0];
        heldScores = new long[0];
        memory.close();
        Sources.push(rows, 0, rows.size(), next);
    }

    @Override
    public void finish() {
        sift();
        release();
        next.finish();
    }
}
