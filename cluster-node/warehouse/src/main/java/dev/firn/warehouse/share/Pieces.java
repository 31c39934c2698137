package dev.firn.warehouse.share;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.value.Starts;
import dev.firn.engine.scan.TableScan;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The units in which nodes share out a scan: its partitions, or runs of their morsels where they are too few. */
public final class Pieces {
    /** With fewer, one node often has much left when the others are done. */
    private static final int PER_WORKER = 12;

    private final int[] partitions;

    /** Of each piece, and last the number of morsels. */
    private final int[] firstMorsels;

    private Pieces(List<PartitionVersion> versions, int mostMorsels) {
        IntStream.Builder places = IntStream.builder();
        IntStream.Builder firsts = IntStream.builder();
        int morsel = 0;
        for (int partition = 0; partition < versions.size(); partition++) {
            int morsels = TableScan.morsels(versions.get(partition));
            int count = Math.ceilDiv(morsels, mostMorsels);
            for (int piece = 0; piece < count; piece++) {
                places.add(partition);
                firsts.add(morsel + piece * morsels / count);
            }
            morsel += morsels;
        }
        partitions = places.build().toArray();
        firstMorsels = firsts.add(morsel).build().toArray();
    }

    public static Pieces whole(List<PartitionVersion> partitions) {
        return new Pieces(partitions, Integer.MAX_VALUE);
    }

    public static Pieces enoughFor(int workers, List<PartitionVersion> partitions) {
        int morsels = partitions.stream().mapToInt(TableScan::morsels).sum();
        return new Pieces(partitions, Math.max(1, morsels / (PER_WORKER * workers)));
    }

    /** Gives each piece's number for its partition's. */
    public int[] byPartition(IntUnaryOperator ofPartition) {
        return Arrays.stream(partitions).map(ofPartition).toArray();
    }

    /** Past the last piece, the number of morsels. */
    int firstMorsel(int piece) {
        return firstMorsels[piece];
    }

    int pieceOf(int morsel) {
        return Starts.rangeOf(firstMorsels, morsel);
    }
}
