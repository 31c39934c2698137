package dev.firn.engine.sort;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.sort.RunWriter.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/** All the rows of a source as sorted runs, in memory or on disk. They are read once, through {@link SortedRanges}. */
public final class Runs {
    final QueryContext context;
    final List<Lane> lanes;
    final RowOrder order;
    final RowOrder runOrder;
    final List<Run> all = new ArrayList<>();

    private final List<RunWriter> writers = Collections.synchronizedList(new ArrayList<>());
    private final List<Block> blocks = new ArrayList<>();
    private final Batch firstRows;

    /** One block of one run. */
    record Block(int run, int number) {}

    /** Reads the input to its end. */
    public Runs(QueryContext context, Source input, List<Lane> lanes, RowOrder order) {
        this(context, input, lanes, order, order.keys().size(), UnaryOperator.identity());
    }

    /**
     * The runs are sorted on the first {@code runKeys} keys alone, and ranges can be cut by no others. Each worker's rows
     * go through a {@code sieve} first, which may hold some back until it finishes.
     */
    public Runs(
            QueryContext context,
            Source input,
            List<Lane> lanes,
            RowOrder order,
            int runKeys,
            UnaryOperator<Operator> sieve) {
        this.context = context;
        this.lanes = lanes;
        this.order = order;
        runOrder = order.prefix(runKeys);
        context.run(input, () -> {
            RunWriter writer = new RunWriter(context, lanes, runOrder);
            writers.add(writer);
            return sieve.apply(writer);
        });
        writers.forEach(writer -> all.addAll(writer.runs()));
        BatchBuffer samples = new BatchBuffer(lanes);
        for (int run = 0; run < all.size(); run++) {
            samples.append(all.get(run).firstRows());
            for (int block = 0; block < all.get(run).blocks().size(); block++) {
                blocks.add(new Block(run, block));
            }
        }
        firstRows = samples.view();
    }

    /** By their first rows. */
    List<Block> blocksInOrder() {
        return Arrays.stream(sortedBlocks(), 0, blocks.size())
                .mapToObj(blocks::get)
                .toList();
    }

    /** Estimates the bytes of the most rows that agree in the first {@code keys} keys, if each row takes that many more. */
    public long largestGroupBytes(int keys, int extraBytesPerRow) {
        RowOrder grouping = runOrder.prefix(keys);
        int[] sorted = sortedBlocks();
        long largest = 0;
        long bytes = 0;
        for (int index = 0; index < blocks.size(); index++) {
            if (index > 0 && grouping.compare(firstRows, sorted[index - 1], firstRows, sorted[index]) != 0) {
                bytes = 0;
            }
            Run run = all.get(blocks.get(sorted[index]).run());
            bytes += run.blockBytes() + (long) run.blockRows() * extraBytesPerRow;
            largest = Math.max(largest, bytes);
        }
        return largest;
    }

    private int[] sortedBlocks() {
        return new BatchSorter(runOrder).sort(firstRows);
    }

    /** The rows as they lie. Closing the source frees them. */
    public Source unsorted() {
        return new NumberedSource(all.size()) {
            @Override
            protected MorselReader openReader() {
                return (run, out) -> all.get(run).blocks().forEach(block -> out.accept(block.read()));
            }

            @Override
            public void close() {
                free();
            }
        };
    }

    boolean hasSpilled() {
        return writers.stream().anyMatch(writer -> writer.store().hasSpilled());
    }

    void free() {
        writers.forEach(writer -> writer.store().close());
    }
}
