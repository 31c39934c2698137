package dev.firn.sql.plan;

import static dev.firn.functions.expression.Exprs.concat;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A relational operator. Columns are known by id, and no two in one output share an id. Operators that take one row
 * at a time keep their input's order.
 */
public sealed interface Plan {
    List<Column> output();

    /** An operator with one input, whose columns it passes on unless it says otherwise. */
    sealed interface Unary extends Plan {
        Plan input();

        @Override
        default List<Column> output() {
            return input().output();
        }
    }

    /**
     * Rows of a table, or of anything else that lies outside the plan. The optimiser moves filters into it.
     *
     * @param source the number under which the binder's caller knows the relation. Scans can share one, each with
     *     columns and a filter of its own.
     * @param columns what is read: the output, and what only the filter needs
     */
    record Scan(int source, String name, List<ScanColumn> columns, Expr filter, List<Column> output) implements Plan {
        public boolean isFetch() {
            return columns.stream().anyMatch(read -> read.field() == PartitionVersion.FETCHED_ROW_ID_FIELD);
        }

        public int fieldOf(Column column) {
            return columns.stream()
                    .filter(read -> read.column().equals(column))
                    .findFirst()
                    .orElseThrow()
                    .field();
        }
    }

    /** {@code field} is the column's id within its table. */
    record ScanColumn(Column column, int field, String name) {
        public static ScanColumn rowId(Column column, int field) {
            return new ScanColumn(column, field, "METADATA$ROW_ID");
        }

        public boolean isRowId() {
            return field < 0;
        }
    }

    /** Rows of expressions that read no column. */
    record Values(List<Column> output, List<List<Expr>> rows) implements Plan {}

    /** That many rows, numbered from 0. It ends early after {@code timeLimitMillis}. */
    record Generate(Column rowNumber, long rows, long timeLimitMillis) implements Plan {
        @Override
        public List<Column> output() {
            return List.of(rowNumber);
        }
    }

    record Filter(Plan input, Expr condition) implements Unary {}

    /** Gives exactly the assigned columns. One that passes through is assigned to itself. */
    record Project(Plan input, List<Assignment> assignments) implements Unary {
        @Override
        public List<Column> output() {
            return assignments.stream().map(Assignment::column).toList();
        }

        /** By the ids of the columns. */
        public Map<Integer, Expr> values() {
            Map<Integer, Expr> values = new HashMap<>();
            assignments.forEach(each -> values.put(each.column().id(), each.value()));
            return values;
        }

        public Expr valueOf(Column column) {
            return assignments.get(output().indexOf(column)).value();
        }
    }

    record Assignment(Column column, Expr value) {}

    /** Adds a column that counts the rows from 0, without gaps. */
    record NumberRows(Plan input, Column rowNumber) implements Unary {
        @Override
        public List<Column> output() {
            return concat(input.output(), List.of(rowNumber));
        }
    }

    /** The keys, then the measures. With no keys there is always one row. */
    record Aggregate(Plan input, List<Column> keys, List<Measure> measures) implements Unary {
        @Override
        public List<Column> output() {
            return concat(keys, measures.stream().map(Measure::column).toList());
        }
    }

    record Measure(Column column, Expr.Aggregate call) {}

    /** Each input row once for each list of values: the basis of grouping sets, UNPIVOT and DISTINCT aggregates. */
    record Expand(Plan input, List<Column> output, List<List<Expr>> variants) implements Unary {}

    /**
     * Each input row once for each element or field of a variant, with the listed parts added. A part that nothing
     * reads can be left out.
     *
     * @param value a column of its own, which is not passed on: it would be copied whole for each of its elements
     * @param path leads from {@code value} to what is expanded; empty for the value itself
     * @param outer whether a row that has nothing to expand is kept
     */
    record Flatten(
            Plan input,
            Column value,
            String path,
            boolean outer,
            boolean recursive,
            Mode mode,
            List<FlattenColumn> parts)
            implements Unary {
        /** Which containers are expanded. */
        public enum Mode {
            OBJECT,
            ARRAY,
            BOTH
        }

        @Override
        public List<Column> output() {
            return concat(
                    input.output().stream()
                            .filter(column -> !column.equals(value))
                            .toList(),
                    parts.stream().map(FlattenColumn::column).toList());
        }
    }

    record FlattenColumn(Column column, FlattenPart part) {}

    record Sort(Plan input, List<SortKey> keys) implements Unary {}

    /** The first {@code count} rows of the sort. */
    record TopN(Plan input, List<SortKey> keys, long count) implements Unary {
        /** Beyond this many, the engine sorts all rows. */
        public static final int MAX_KEPT = 50_000;
    }

    record SortKey(Column column, boolean descending, boolean nullsFirst) {}

    record Limit(Plan input, long offset, long count) implements Unary {}

    /** The inputs' rows one after another, matched to {@code output} by position. */
    record UnionAll(List<Plan> inputs, List<Column> output) implements Plan {}

    /**
     * Rows match when every key is equal and the residual holds. The engine builds a table of the right input and
     * streams the left past it. The binder may leave the whole condition in the residual: the optimiser finds the keys.
     *
     * @param mark the BOOLEAN column that the mark kinds add; otherwise null
     */
    record Join(
            JoinKind kind,
            Plan left,
            Plan right,
            List<JoinKey> keys,
            Expr residual,
            @Nullable Column mark) implements Plan {
        @Override
        public List<Column> output() {
            return switch (kind) {
                case INNER, LEFT, RIGHT, FULL, SINGLE -> concat(left.output(), right.output());
                case SEMI, ANTI -> left.output();
                case RIGHT_SEMI, RIGHT_ANTI -> right.output();
                case MARK, NULL_AWARE_MARK -> concat(left.output(), List.of(Objects.requireNonNull(mark)));
            };
        }
    }

    record JoinKey(Column left, Column right, boolean nullsEqual) {}

    /** What a join does with matches. */
    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        /** LEFT, but a second match is an error: a scalar subquery. */
        SINGLE,
        SEMI,
        ANTI,
        RIGHT_SEMI,
        RIGHT_ANTI,
        /** Each left row with whether it has a match: EXISTS. */
        MARK,
        /** MARK on one key with no residual, and NULL where {@code x IN (subquery)} is NULL. */
        NULL_AWARE_MARK
    }

    /**
     * Each left row with the right row whose keys are equal and whose time is the nearest for which {@code leftTime
     * operator rightTime} holds, or else with NULLs. The optimiser rewrites it away.
     */
    record AsOfJoin(Plan left, Plan right, List<JoinKey> keys, Column leftTime, Comparison operator, Column rightTime)
            implements Plan {
        @Override
        public List<Column> output() {
            return concat(left.output(), right.output());
        }
    }

    /**
     * Runs a subquery for each input row. Its expressions may read the columns of this and any enclosing Apply's
     * input. The optimiser turns every Apply into joins.
     *
     * @param condition over both sides; TRUE for SCALAR and EXISTS
     * @param mark the BOOLEAN column that EXISTS and ANY add; otherwise null
     */
    record Apply(
            ApplyKind kind,
            Plan input,
            Plan subquery,
            Expr condition,
            @Nullable Column mark) implements Plan {
        @Override
        public List<Column> output() {
            return concat(input.output(), mark == null ? subquery.output() : List.of(mark));
        }
    }

    /** What becomes of a subquery's rows. */
    enum ApplyKind {
        /** A lateral join. */
        INNER,
        /** A lateral left join. */
        LEFT,
        /** Its one row, or NULLs. A second row is an error. */
        SCALAR,
        EXISTS,
        /** The OR of the condition over its rows: {@code x IN (q)}. {@code x > ALL (q)} is {@code NOT x <= ANY (q)}. */
        ANY
    }

    /** Adds a column for each call. The rows come out in no promised order. */
    record Window(Plan input, List<Column> partitionBy, List<SortKey> orderBy, List<WindowCall> calls)
            implements Unary {
        @Override
        public List<Column> output() {
            return concat(input.output(), calls.stream().map(WindowCall::column).toList());
        }
    }

    record WindowCall(Column column, WindowFunction function) {}

    /** Computes {@code definition} once, for every {@link SharedScan} of that id in {@code body}. */
    record With(int id, Plan definition, Plan body) implements Plan {
        @Override
        public List<Column> output() {
            return body.output();
        }
    }

    /** The rows of an enclosing {@link With} or {@link Recursive}, matched to {@code output} by position. */
    record SharedScan(int id, List<Column> output) implements Plan {}

    /**
     * The anchor's rows, then the step's again and again until it gives none. A {@link SharedScan} of that id in the
     * step reads the last round's rows. Both match {@code output} by position.
     */
    record Recursive(int id, Plan anchor, Plan step, List<Column> output) implements Plan {}

    /**
     * Moves rows between the nodes that run a plan. Each node runs its input to the end, and then gives what it was sent.
     *
     * @param id the same on every node, and above 0
     * @param keys for BY_HASH and BY_RANGE; one for BY_ZONE and IN_ZONES
     * @param zones for BY_ZONE and IN_ZONES
     * @param passesFilters whether runtime filters from above also hold for rows that go to other nodes
     */
    record Exchange(
            int id,
            Route route,
            Plan input,
            List<SortKey> keys,
            @Nullable Zones zones,
            boolean passesFilters) implements Unary {}

    /** Where an exchange sends each row. The lead is the first of the workers. */
    enum Route {
        BY_HASH,
        /** So that sorting each worker's rows sorts them all. */
        BY_RANGE,
        BY_ZONE,
        /** As BY_ZONE, with nothing sent: the input is a scan, of which each worker reads the rows in its zones. */
        IN_ZONES,
        TO_ALL,
        TO_LEAD,
        TO_SESSION,
        /** To the worker that changes the partition of the row id in the first column. */
        TO_ROW_OWNER,
        /** Nowhere: the lead keeps its rows, and the others drop theirs. */
        ONLY_ON_LEAD
    }
}
