package dev.firn.metadata.table;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.metadata.commit.CommitRequest;
import dev.firn.metadata.commit.TableCommit;
import dev.firn.metadata.history.Origin;
import org.jspecify.annotations.Nullable;

/** Generous estimates of the bytes that things take in a message, which must fit a frame of 256 KiB. */
final class MessageSizes {
    static final int LIMIT = 200 * 1024;

    private static final int RECORD = 128;
    private static final int NUMBER = 40;
    /** The serialiser refuses very deep nesting. */
    private static final int MOST_DEPTH = 100;

    private MessageSizes() {}

    static long of(Partition partition) {
        long bytes = of(partition.version());
        for (ColumnStats stats : partition.stats()) {
            bytes += of(stats);
        }
        return bytes;
    }

    static long of(PartitionFilter filter) {
        return of(filter.condition(), 0)
                + filter.columns().values().stream().mapToLong(MessageSizes::of).sum();
    }

    /** A column in a request, or its summary in the reply. */
    static long of(StoredColumn column) {
        return 4L * RECORD + of(column.name()) + 2 * of(column.absentValue());
    }

    static long of(CommitRequest request) {
        long bytes = of(request.origin());
        for (TableCommit table : request.tables()) {
            TableDelta delta = table.delta();
            bytes += delta.added().stream().mapToLong(MessageSizes::of).sum()
                    + delta.changed().stream()
                            .mapToLong(change -> of(change.before()) + of(change.after()))
                            .sum()
                    + delta.newFiles().values().stream()
                            .flatMap(file -> file.columns().stream())
                            .mapToLong(MessageSizes::of)
                            .sum()
                    + table.effects().stream()
                            .mapToLong(effect -> of(effect.origin()))
                            .sum()
                    + table.loads().stream()
                            .mapToLong(file -> RECORD + of(file.name()) + of(file.checksum()))
                            .sum();
        }
        return bytes;
    }

    private static long of(Expr expr, int depth) {
        if (depth > MOST_DEPTH) {
            return LIMIT;
        }
        long bytes = RECORD
                + switch (expr) {
                    case Expr.Literal literal -> of(literal.value());
                    case Expr.In in ->
                        in.candidates().stream().mapToLong(MessageSizes::of).sum();
                    default -> 0L;
                };
        for (Expr child : Exprs.children(expr)) {
            bytes += of(child, depth + 1);
        }
        return bytes;
    }

    private static long of(@Nullable PartitionVersion version) {
        return version == null ? 0 : RECORD * (2L + version.replacements().size());
    }

    private static long of(ColumnStats stats) {
        return RECORD + of(stats.min()) + of(stats.max()) + of(stats.sketch());
    }

    private static long of(Origin origin) {
        return 2L * RECORD + of(origin.user()) + of(origin.text());
    }

    private static long of(@Nullable Value value) {
        return NUMBER + (value instanceof Bytes bytes ? (long) bytes.length() : 0);
    }

    private static long of(String text) {
        return 3L * text.length();
    }
}
