package dev.firn.warehouse.exchange;

import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.hash.RowHasher;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.sort.BatchSorter;
import dev.firn.engine.sort.RowOrder;
import dev.firn.sql.plan.Zones;
import dev.firn.warehouse.share.OwnZones;

/** The ways to choose each row's worker. Every node must choose alike. */
final class Routers {
    private Routers() {}

    /** Several threads may use one at once. */
    @FunctionalInterface
    interface Router {
        void route(Batch batch, int[] workers);
    }

    static Router byHash(RowOrder keys, int workerCount) {
        int[] positions = keys.keys().stream().mapToInt(RowOrder.Key::position).toArray();
        return (batch, workers) -> {
            long[] hashes = new long[batch.size()];
            RowHasher.hash(Layout.pick(batch, positions), hashes);
            for (int row = 0; row < hashes.length; row++) {
                // Not the top bits, by which each node splits what it spills.
                workers[row] = (int) ((((hashes[row] >>> 24) & 0xFFFFFFFFL) * workerCount) >>> Integer.SIZE);
            }
        };
    }

    static Router byZone(RowOrder key, Zones zones) {
        int position = key.keys().getFirst().position();
        return (batch, workers) -> {
            for (int row = 0; row < batch.size(); row++) {
                workers[row] = OwnZones.workerOf(zones, batch.column(position), row);
            }
        };
    }

    /** By the partition in a row's id. A new row has none, and stays. */
    static Router byRowOwner(int ownWorker, int workerCount) {
        return (batch, workers) -> {
            Vector ids = batch.column(0);
            for (int row = 0; row < batch.size(); row++) {
                workers[row] = ids.isNull(row)
                        ? ownWorker
                        : (int) (((Int128) ids.valueAt(row)).low() >>> Integer.SIZE) % workerCount;
            }
        };
    }

    /** Gives the workers ranges of keys, in their order, that hold about equal shares of the samples. */
    static Router byRange(RowOrder order, Batch samples, int workerCount) {
        int[] sorted = new BatchSorter(order).sort(samples);
        int cuts = samples.size() == 0 ? 0 : workerCount - 1;
        return (batch, workers) -> {
            for (int row = 0; row < batch.size(); row++) {
                int low = 0;
                int high = cuts;
                while (low < high) {
                    int cut = (low + high) >>> 1;
                    if (order.compare(batch, row, samples, sorted[(cut + 1) * samples.size() / workerCount]) < 0) {
                        high = cut;
                    } else {
                        low = cut + 1;
                    }
                }
                workers[row] = low;
            }
        };
    }
}
