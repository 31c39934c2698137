package dev.firn.engine.execute;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.compile.Projector;
import dev.firn.engine.compile.Selector;
import dev.firn.engine.pipeline.ForwardingSource;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.SelectedRows;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The operators that look at one row at a time. */
final class RowSteps {
    private RowSteps() {}

    static Source filter(Source source, List<Column> input, Expr condition) {
        return source.through(
                out -> new SelectedRows(out, Layout.lanes(input), new Selector(input, condition)::select));
    }

    /** Gives each batch once for each list of expressions. */
    static Source project(Source source, List<Column> input, List<? extends List<? extends Expr>> variants) {
        return source.through(out -> new Relay(out) {
            private final List<Projector> projectors = variants.stream()
                    .map(variant -> new Projector(input, variant))
                    .toList();

            @Override
            public void accept(Batch batch) {
                for (Projector projector : projectors) {
                    next.accept(projector.apply(batch));
                }
            }
        });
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
