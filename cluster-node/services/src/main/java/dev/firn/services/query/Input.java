package dev.firn.services.query;

import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.Source;
import dev.firn.metadata.table.ColumnSummary;
import dev.firn.metadata.table.TableSummary;
import dev.firn.metadata.transaction.TableView;
import dev.firn.services.api.ResultRows;
import dev.firn.sql.statistics.ColumnStatistics;
import dev.firn.sql.statistics.SourceStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a scan reads. */
public sealed interface Input {
    /** Rows that the statement supplies itself. */
    record Feed(Supplier<Source> rows) implements Input {
        public static Feed of(ResultRows rows) {
            return new Feed(() -> new NumberedSource(rows.pageCount()) {
                @Override
                protected MorselReader openReader() {
                    return (page, out) -> out.accept(rows.page(page));
                }
            });
        }
    }

    /** A stored table, at the statement's snapshot or earlier. */
    final class Table implements Input, SourceStatistics {
        private final TableView view;
        private final boolean usesStatistics;
        private @Nullable TableSummary summary;
        private final Map<Integer, Integer> positions = new HashMap<>();

        Table(TableView view, boolean usesStatistics) {
            this.view = view;
            this.usesStatistics = usesStatistics;
        }

        TableView view() {
            return view;
        }

        TableSummary summary() {
            if (summary == null) {
                summary = view.summary();
                view.columns().forEach(column -> positions.put(column.field(), positions.size()));
            }
            return summary;
        }

        @Override
        public long rows() {
            return summary().rows();
        }

        @Override
        public boolean rowsAreExact() {
            return usesStatistics;
        }

        @Override
        public ColumnStatistics column(int field) {
            List<ColumnSummary> columns = summary().columns();
            Integer position = positions.get(field);
            if (position == null || !usesStatistics) {
                return ColumnStatistics.UNKNOWN;
            }
            ColumnSummary column = columns.get(position);
            return new ColumnStatistics(
                    column.bounds(), column.nulls(), column.distinct(rows()), column.exact(), column.unique());
        }
    }
}
