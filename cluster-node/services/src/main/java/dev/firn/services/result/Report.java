package dev.firn.services.result;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.api.StatementKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table made from Java objects, one a row: what SHOW, DESCRIBE and the system views give. Each column is declared
 * once, with its name, its type and the way to its value.
 */
public final class Report<T> {
    public static final DataType TIMESTAMP = DataType.temporal(TypeKind.TIMESTAMP_LTZ, 3);

    private final List<ResultColumn> columns = new ArrayList<>();
    private final List<Function<T, @Nullable Value>> cells = new ArrayList<>();

    public Report<T> text(String name, Function<T, ? extends @Nullable String> cell) {
        return column(name, DataType.VARCHAR, cell, Bytes::of);
    }

    /** A column of the same text in every row. Clients find some columns by position, so none may be left out. */
    public Report<T> fixed(String name, @Nullable String text) {
        return text(name, _ -> text);
    }

    public Report<T> number(String name, Function<T, @Nullable Number> cell) {
        return column(name, DataType.INTEGER, cell, number -> Int128.of(number.longValue()));
    }

    public Report<T> real(String name, Function<T, @Nullable Double> cell) {
        return column(name, DataType.FLOAT, cell, Real::new);
    }

    public Report<T> flag(String name, Function<T, @Nullable Boolean> cell) {
        return column(name, DataType.BOOLEAN, cell, flag -> Int128.of(flag ? 1 : 0));
    }

    public Report<T> time(String name, Function<T, @Nullable Instant> cell) {
        return column(name, TIMESTAMP, cell, time -> Int128.of(time.toEpochMilli() * 1_000_000));
    }

    public <C> Report<T> column(
            String name, DataType type, Function<T, ? extends @Nullable C> cell, Function<C, Value> encode) {
        columns.add(new ResultColumn(name, type));
        cells.add(row -> {
            C value = cell.apply(row);
            return value == null ? null : encode.apply(value);
        });
        return this;
    }

    public List<ResultColumn> columns() {
        return List.copyOf(columns);
    }

    public StoredRows rows(List<? extends T> objects) {
        List<Lane> lanes = columns.stream().map(column -> column.type().lane()).toList();
        return StoredRows.of(
                lanes, objects.size(), (row, column) -> cells.get(column).apply(objects.get(row)));
    }

    public Outcome.Rows outcome(StatementKind kind, List<? extends T> objects) {
        return new Outcome.Rows(kind, columns(), rows(objects));
    }
}
