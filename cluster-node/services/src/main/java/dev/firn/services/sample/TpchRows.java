package dev.firn.services.sample;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.Source;
import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of one TPC-H table at one scale. */
public record TpchRows(String table, double scale) {
    /** The specification draws every comment from this much text. */
    private static final int TEXT_BYTES = 300 << 20;

    private static final int PARTS_PER_SCALE = 50;
    private static final long MEGABYTE = 1 << 20;
    private static final String SORTED_TABLE = "lineitem";

    /** Stored size at scale 1, rounded up. */
    private static final Map<String, Long> MEGABYTES =
            Map.of(SORTED_TABLE, 170L, "orders", 40L, "partsupp", 30L, "customer", 10L, "part", 5L, "supplier", 1L);

    /** What sorting spills at scale 1, when nothing fits in memory. */
    private static final long SORT_MEGABYTES = 900;

    /** It takes seconds to make and is seldom needed again, so it stays only while memory is plentiful. */
    private static SoftReference<@Nullable TextPool> text = new SoftReference<>(null);

    /** The column that the table is kept in order of, if it is not generated in that order. */
    public Optional<String> sortColumn() {
        return table.equals(SORTED_TABLE) ? Optional.of("L_SHIPDATE") : Optional.empty();
    }

    /** The disk that generating it may take. */
    public long bytesNeeded() {
        return (long) (scale
                * MEGABYTE
                * (MEGABYTES.getOrDefault(table, 0L) + (sortColumn().isPresent() ? SORT_MEGABYTES : 0)));
    }

    /** {@code onProgress} is given the percentage done. */
    public Source open(List<Lane> lanes, IntConsumer onProgress) {
        int parts = MEGABYTES.containsKey(table) ? (int) Math.ceil(scale * PARTS_PER_SCALE) : 1;
        TextPool pool = text();
        AtomicInteger done = new AtomicInteger();
        return new NumberedSource(parts) {
            @Override
            protected MorselReader openReader() {
                BatchBuffer buffer = new BatchBuffer(lanes);
                return (part, out) -> {
                    push(TpchTable.getTable(table), generator(part + 1, parts, () -> pool), buffer, out);
                    onProgress.accept(100 * done.incrementAndGet() / parts);
                };
            }
        };
    }

    private static synchronized TextPool text() {
        TextPool pool = text.get();
        if (pool == null) {
            pool = new TextPool(TEXT_BYTES, Distributions.getDefaultDistributions());
            text = new SoftReference<>(pool);
        }
        return pool;
    }

    /** The library's own shortcut to these would hold its text for ever. */
    private Iterable<? extends TpchEntity> generator(int part, int parts, Supplier<TextPool> pool) {
        Distributions words = Distributions.getDefaultDistributions();
        return switch (table) {
            case "customer" -> new CustomerGenerator(scale, part, parts, words, pool);
            case "lineitem" -> new LineItemGenerator(scale, part, parts, words, pool);
            case "nation" -> new NationGenerator(words, pool);
            case "orders" -> new OrderGenerator(scale, part, parts, words, pool);
            case "part" -> new PartGenerator(scale, part, parts, words, pool);
            case "partsupp" -> new PartSupplierGenerator(scale, part, parts, pool);
            case "region" -> new RegionGenerator(words, pool);
            case "supplier" -> new SupplierGenerator(scale, part, parts, words, pool);
            default -> throw new IllegalArgumentException(table);
        };
    }

    @SuppressWarnings("unchecked") // The table and its generator are chosen by the same name.
    private static <E extends TpchEntity> void push(
            TpchTable<E> table, Iterable<? extends TpchEntity> rows, BatchBuffer buffer, Operator out) {
        List<TpchColumn<E>> columns = table.getColumns();
        Value[] values = new Value[columns.size()];
        for (Iterator<? extends TpchEntity> remaining = rows.iterator(); remaining.hasNext(); ) {
            E row = (E) remaining.next();
            Arrays.setAll(values, index -> value(columns.get(index), row));
            buffer.appendRow(Arrays.asList(values));
            if (buffer.size() == Batch.MAX_ROWS || !remaining.hasNext()) {
                out.accept(buffer.view());
                buffer.clear();
            }
        }
    }

    private static <E extends TpchEntity> Value value(TpchColumn<E> column, E row) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> Int128.of(column.getIdentifier(row));
            case INTEGER -> Int128.of(column.getInteger(row));
            case DOUBLE -> Int128.of(Math.round(column.getDouble(row) * 100));
            case DATE -> Int128.of(column.getDate(row));
            case VARCHAR -> Bytes.of(column.getString(row));
        };
    }
}
