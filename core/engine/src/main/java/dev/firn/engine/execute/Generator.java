package dev.firn.engine.execute;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Source;
import dev.firn.sql.plan.Plan;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The rows of GENERATOR, numbered from 0. */
final class Generator implements Source {
    private static final int MORSEL_ROWS = 64 * Batch.MAX_ROWS;

    private final Plan.Generate plan;
    private final long started = System.nanoTime();
    private final AtomicInteger nextMorsel = new AtomicInteger();

    Generator(Plan.Generate plan) {
        this.plan = plan;
    }

    static LongVector countFrom(long first, int rows, long[] numbers) {
        for (int row = 0; row < rows; row++) {
            numbers[row] = first + row;
        }
        return new LongVector(rows, numbers, null, first, first + rows - 1);
    }

    @Override
    public int parallelism() {
        return (int) Math.min(Integer.MAX_VALUE, Math.ceilDiv(plan.rows(), MORSEL_ROWS));
    }

    @Override
    public Reader open() {
        long[] numbers = new long[Math.clamp(plan.rows(), 0, Batch.MAX_ROWS)];
        return new Reader() {
            @Override
            public int claim() {
                if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started) >= plan.timeLimitMillis()) {
                    return NO_MORSEL;
                }
                int morsel = nextMorsel.getAndIncrement();
                return morsel >= 0 && morsel < parallelism() ? morsel : NO_MORSEL;
            }

            @Override
            public void read(int morsel, Operator out) {
                long end = Math.min(plan.rows(), (morsel + 1L) * MORSEL_ROWS);
                for (long first = (long) morsel * MORSEL_ROWS;
                        first < end && !out.isSatisfied();
                        first += Batch.MAX_ROWS) {
                    int rows = (int) Math.min(Batch.MAX_ROWS, end - first);
                    out.accept(new Batch(rows, List.of(countFrom(first, rows, numbers))));
                }
            }
        };
    }
}
