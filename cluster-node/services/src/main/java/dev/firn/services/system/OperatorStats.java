package dev.firn.services.system;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.JsonParser;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.history.Tally;
import dev.firn.services.result.Report;
import dev.firn.sql.explain.Explain;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plans;
import dev.firn.warehouse.fragment.Work;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** GET_QUERY_OPERATOR_STATS: a row for each operator of each plan that a statement ran. */
final class OperatorStats {
    private OperatorStats() {}

    private record Row(
            int stepId, Tally.Step run, Explain.Step step, IdentityHashMap<Plan, Work> work, long stepNanos) {
        Work own() {
            return work.getOrDefault(step.plan(), Work.NONE);
        }

        /** A projection that was fused into the next operator counted nothing, and gives what it was given. */
        long outputRows(Plan plan) {
            long counted = work.getOrDefault(plan, Work.NONE).rows();
            return counted == 0 && plan instanceof Plan.Project project ? outputRows(project.input()) : counted;
        }
    }

    /** {@code shortcut} names the one operator of a query that read no rows. */
    static Outcome.Rows of(String queryId, List<Tally.Step> runs, @Nullable String shortcut) {
        List<Row> rows = new ArrayList<>();
        int stepId = 0;
        for (Tally.Step run : runs) {
            stepId++;
            IdentityHashMap<Plan, Work> work = new IdentityHashMap<>();
            Iterator<Work> counted = run.operators().iterator();
            Plans.forEach(run.plan(), operator -> work.put(operator, counted.hasNext() ? counted.next() : Work.NONE));
            long nanos = work.values().stream().mapToLong(Work::nanoseconds).sum();
            for (Explain.Step step : Explain.rows(run.plan())) {
                rows.add(new Row(stepId, run, step, work, nanos));
            }
        }
        return new Report<Row>()
                .fixed("QUERY_ID", queryId)
                .number("STEP_ID", Row::stepId)
                .number("OPERATOR_ID", row -> row.step().id())
                .column("PARENT_OPERATORS", DataType.ARRAY, OperatorStats::parents, OperatorStats::variant)
                .text("OPERATOR_TYPE", row -> Objects.requireNonNullElse(shortcut, type(row)))
                .column("OPERATOR_STATISTICS", DataType.OBJECT, OperatorStats::statistics, OperatorStats::variant)
                .column("EXECUTION_TIME_BREAKDOWN", DataType.OBJECT, OperatorStats::time, OperatorStats::variant)
                .column("OPERATOR_ATTRIBUTES", DataType.OBJECT, OperatorStats::attributes, OperatorStats::variant)
                .outcome(
                        StatementKind.SELECT,
                        shortcut == null ? rows : rows.stream().limit(1).toList());
    }

    private static String type(Row row) {
        return row.step().plan() instanceof Plan.Join join && !join.keys().isEmpty()
                ? "Join"
                : row.step().operation();
    }

    private static @Nullable ArrayNode parents(Row row) {
        return row.step().parent() < 0
                ? null
                : JsonNodeFactory.instance.arrayNode().add(row.step().parent());
    }

    private static ObjectNode statistics(Row row) {
        Work own = row.own();
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("output_rows", row.outputRows(row.step().plan()));
        List<Plan> inputs = Plans.inputs(row.step().plan());
        if (!inputs.isEmpty()) {
            json.put("input_rows", inputs.stream().mapToLong(row::outputRows).sum());
        }
        if (row.step().plan() instanceof Plan.Scan scan
                && row.run().partitionsTotal().containsKey(scan.source())) {
            json.putObject("pruning")
                    .put("partitions_scanned", own.partitionsScanned())
                    .put("partitions_total", row.run().partitionsTotal().get(scan.source()));
            json.putObject("io")
                    .put("bytes_scanned", own.bytesScanned())
                    .put("percentage_scanned_from_cache", own.shareFromCache());
        }
        if (own.bytesSpilled() > 0) {
            json.putObject("spilling").put("bytes_spilled_local_storage", own.bytesSpilled());
        }
        return json;
    }

    private static ObjectNode time(Row row) {
        return JsonNodeFactory.instance
                .objectNode()
                .put(
                        "overall_percentage",
                        Math.round(10_000.0 * row.own().nanoseconds() / Math.max(1, row.stepNanos())) / 10_000.0)
                .put("worker_milliseconds", row.own().nanoseconds() / 1e6);
    }

    private static ObjectNode attributes(Row row) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("expressions", row.step().expressions());
        return switch (row.step().plan()) {
            case Plan.Scan scan -> json.put("table_name", scan.name());
            case Plan.Join join -> json.put("join_type", join.kind().name());
            default -> json;
        };
    }

    private static Value variant(JsonNode json) {
        return Objects.requireNonNull(new JsonParser().parse(Bytes.of(json.toString()), false))
                .copy();
    }
}
