package dev.firn.engine.execute;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.compile.Projector;
import dev.firn.engine.compile.Selector;
import dev.firn.engine.pipeline.ForwardingSource;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.SelectedRows;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The operators that look at one row at a time. */
final class RowSteps {
    private RowSteps() {}

    static UnaryOperator<Operator> filter(List<Column> input, Expr condition) {
        Supplier<Selector> selector = perThread(() -> new Selector(input, condition));
        return out -> new SelectedRows(
                out, Layout.lanes(input), (batch, rows) -> selector.get().select(batch, rows));
    }

    /** Gives each batch once for each list of expressions. */
    static UnaryOperator<Operator> project(List<Column> input, List<? extends List<? extends Expr>> variants) {
        Supplier<List<Projector>> projectors = perThread(() ->
                variants.stream().map(variant -> new Projector(input, variant)).toList());
        return out -> new Relay(out) {
            @Override
            public void accept(Batch batch) {
                for (Projector projector : projectors.get()) {
                    next.accept(projector.apply(batch));
                }
            }
        };
    }

    /** A step that is used again, as in each round of a recursive query, then keeps its loops. */
    private static <T> Supplier<T> perThread(Supplier<T> maker) {
        Map<Thread, T> made = new ConcurrentHashMap<>();
        return () -> made.computeIfAbsent(Thread.currentThread(), _ -> maker.get());
    }

    /** Numbers must follow the rows' order, so one worker reads them all. */
    static Source number(Source source) {
        Source serial = new ForwardingSource(source) {
            private final AtomicBoolean taken = new AtomicBoolean();

            @Override
            public int parallelism() {
                return Math.min(1, super.parallelism());
            }

            @Override
            public Reader open() {
                return taken.getAndSet(true) ? Sources.empty().open() : super.open();
            }
        };
        return serial.through(out -> new Relay(out) {
            private final long[] numbers = new long[Batch.MAX_ROWS];
            private long count;

            @Override
            public void accept(Batch batch) {
                List<Vector> columns = new ArrayList<>(batch.columns());
                columns.add(Generator.countFrom(count, batch.size(), numbers));
                count += batch.size();
                next.accept(new Batch(batch.size(), columns));
            }
        });
    }
}
