package dev.firn.columnar.stats;

import dev.firn.columnar.value.ByteReader;
import dev.firn.columnar.value.ByteWriter;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statistics that the metadata store keeps, once for each file. A delete mask has no columns. */
public record FileStats(List<ColumnStats> columns) {
    public static final FileStats NONE = new FileStats(List.of());

    private static final int EXACT = 1;
    private static final int HAS_SKETCH = 2;
    private static final int UNIQUE = 4;

    /** Null for a column that was added after the file was written. */
    public @Nullable ColumnStats column(int field) {
        // Ids mostly count up from 0 or 1, which spares wide tables the search.
        int guess = columns.isEmpty() ? -1 : field - columns.getFirst().field();
        if (guess >= 0 && guess < columns.size() && columns.get(guess).field() == field) {
            return columns.get(guess);
        }
        for (ColumnStats column : columns) {
            if (column.field() == field) {
                return column;
            }
        }
        return null;
    }

    public byte[] toBytes() {
        ByteWriter out = new ByteWriter();
        out.writeUnsigned(columns.size());
        for (ColumnStats column : columns) {
            out.writeUnsigned(column.field());
            out.writeValue(column.min());
            out.writeValue(column.max());
            out.writeUnsigned(column.rows());
            out.writeUnsigned(column.nullCount());
            out.writeUnsigned(column.distinct());
            Bytes sketch = column.sketch();
            out.writeByte(
                    (column.exact() ? EXACT : 0) | (sketch == null ? 0 : HAS_SKETCH) | (column.unique() ? UNIQUE : 0));
            if (sketch != null) {
                out.writeBytes(sketch);
            }
        }
        return out.toArray();
    }

    public static FileStats fromBytes(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        ColumnStats[] columns = new ColumnStats[in.readCount()];
        for (int index = 0; index < columns.length; index++) {
            int field = in.readCount();
            Value min = in.readValue();
            Value max = in.readValue();
            int rows = in.readCount();
            int nullCount = in.readCount();
            int distinct = in.readCount();
            int flags = in.readByte();
            Bytes sketch = (flags & HAS_SKETCH) == 0 ? null : in.readBytes().copy();
            columns[index] = new ColumnStats(
                    field, min, max, rows, nullCount, distinct, sketch, (flags & EXACT) != 0, (flags & UNIQUE) != 0);
        }
        return new FileStats(List.of(columns));
    }
}
