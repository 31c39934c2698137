package dev.firn.engine.execute;

import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Counters.Counter;
import dev.firn.engine.pipeline.ForwardingSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.Source;

/** Counts the rows that an operator gives, and the time that it and the steps before it take to give them. */
final class Meter extends ForwardingSource {
    private final Counters counters;

    Meter(Source input, Counters counters) {
        super(input);
        this.counters = counters;
    }

    @Override
    protected void readFrom(Reader reader, int morsel, Operator out) {
        Tally tally = new Tally(out);
        long start = System.nanoTime();
        reader.read(morsel, tally);
        long own = System.nanoTime() - start - tally.downstreamNanos;
        counters.add(Counter.OUTPUT_ROWS, tally.rows);
        counters.add(Counter.NANOSECONDS, own);
    }

    private static final class Tally extends Relay {
        private long rows;
        private long downstreamNanos;

        Tally(Operator next) {
            super(next);
        }

        @Override
        public void accept(Batch batch) {
            long start = System.nanoTime();
            next.accept(batch);
            downstreamNanos += System.nanoTime() - start;
            rows += batch.size();
        }
    }
}
