package dev.firn.columnar.stats;

import dev.firn.columnar.value.ByteReader;
import dev.firn.columnar.value.ByteWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statistics that the metadata store keeps, once for each file. A delete mask has no columns. */
public record FileStats(List<ColumnStats> columns) {
    public static final FileStats NONE = new FileStats(List.of());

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
            out.writeByte(column.exact() ? 1 : 0);
        }
        return out.toArray();
    }

    public static FileStats fromBytes(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        ColumnStats[] columns = new ColumnStats[in.readCount()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = new ColumnStats(
                    in.readCount(),
                    in.readValue(),
                    in.readValue(),
                    in.readCount(),
                    in.readCount(),
                    in.readCount(),
                    in.readByte() == 1);
        }
        return new FileStats(List.of(columns));
    }
}
