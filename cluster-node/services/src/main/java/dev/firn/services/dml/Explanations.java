package dev.firn.services.dml;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.query.PreparedPlan;
import dev.firn.services.query.QueryRunner;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.result.Report;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.explain.Explain;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.Query;
import dev.firn.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** EXPLAIN: the optimised plan and what pruning leaves of each table, without running it. */
public final class Explanations {
    private final PreparedPlan prepared;
    private final List<Explain.Step> steps;

    /** What a scan, or the whole plan, would read. */
    private record Reading(long partitionsTotal, long partitionsAssigned, long bytesAssigned) {
        Reading plus(Reading other) {
            return new Reading(
                    partitionsTotal + other.partitionsTotal,
                    partitionsAssigned + other.partitionsAssigned,
                    bytesAssigned + other.bytesAssigned);
        }

        ObjectNode addTo(ObjectNode json) {
            return json.put("partitionsTotal", partitionsTotal)
                    .put("partitionsAssigned", partitionsAssigned)
                    .put("bytesAssigned", bytesAssigned);
        }

        String text() {
            return "{partitionsTotal=%d, partitionsAssigned=%d, bytesAssigned=%d}"
                    .formatted(partitionsTotal, partitionsAssigned, bytesAssigned);
        }
    }

    private Explanations(PreparedPlan prepared) {
        this.prepared = prepared;
        this.steps = Explain.rows(prepared.plan());
    }

    public static Outcome run(StatementContext context, Statement.Explain explain) {
        context.forbidEffects();
        StatementResolver resolver = new StatementResolver(context);
        Plan plan = explain.statement() instanceof Change change
                ? resolver.binder().change(change).plan()
                : resolver.binder().query((Query) explain.statement()).plan();
        Explanations explanation = new Explanations(resolver.runner().prepare(plan, QueryRunner.NO_TARGET));
        return switch (explain.format()) {
            case "TEXT" -> content(explanation.text());
            case "JSON" -> content(explanation.json());
            default -> explanation.table();
        };
    }

    private static Outcome content(String text) {
        return new Report<String>().text("content", line -> line).outcome(StatementKind.SELECT, List.of(text));
    }

    private Optional<Reading> reading(Explain.Step step) {
        if (!(step.plan() instanceof Plan.Scan scan)) {
            return Optional.empty();
        }
        return Optional.ofNullable(prepared.partitions().get(scan.source()))
                .map(kept -> new Reading(
                        prepared.partitionsTotal().getOrDefault(scan.source(), 0L),
                        kept.size(),
                        kept.stream().mapToLong(PartitionVersion::bytes).sum()));
    }

    private Reading total() {
        return steps.stream().flatMap(step -> reading(step).stream()).reduce(new Reading(0, 0, 0), Reading::plus);
    }

    /** The first row, which has no step, holds the totals. */
    private Outcome table() {
        Function<Optional<Explain.Step>, Optional<Reading>> read =
                row -> row.isEmpty() ? Optional.of(total()) : reading(row.get());
        return new Report<Optional<Explain.Step>>()
                .number("step", row -> row.isEmpty() ? null : 1)
                .number("id", row -> row.map(Explain.Step::id).orElse(null))
                .text(
                        "parentOperators",
                        row -> row.filter(step -> step.parent() >= 0)
                                .map(step -> "[" + step.parent() + "]")
                                .orElse(null))
                .text("operation", row -> row.map(Explain.Step::operation).orElse("GlobalStats"))
                .text(
                        "objects",
                        row -> row.map(Explain.Step::objects)
                                .filter(name -> !name.isEmpty())
                                .orElse(null))
                .fixed("alias", null)
                .text("expressions", row -> row.map(Explain.Step::expressions).orElse(null))
                .number(
                        "partitionsTotal",
                        row -> read.apply(row).map(Reading::partitionsTotal).orElse(null))
                .number(
                        "partitionsAssigned",
                        row -> read.apply(row).map(Reading::partitionsAssigned).orElse(null))
                .number(
                        "bytesAssigned",
                        row -> read.apply(row).map(Reading::bytesAssigned).orElse(null))
                .outcome(
                        StatementKind.SELECT,
                        Stream.concat(
                                        Stream.of(Optional.<Explain.Step>empty()),
                                        steps.stream().map(Optional::of))
                                .toList());
    }

    private String text() {
        List<String> lines = new ArrayList<>(List.of("GlobalStats " + total().text()));
        for (Explain.Step step : steps) {
            lines.add(step.line()
                    + reading(step).map(reading -> " " + reading.text()).orElse(""));
        }
        return String.join("\n", lines);
    }

    private String json() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        total().addTo(json.putObject("GlobalStats"));
        ArrayNode operations = json.putArray("Operations").addArray();
        for (Explain.Step step : steps) {
            ObjectNode operation = operations.addObject().put("id", step.id()).put("operation", step.operation());
            operation.putArray("expressions").add(step.expressions());
            if (step.parent() >= 0) {
                operation.putArray("parentOperators").add(step.parent());
            }
            reading(step)
                    .ifPresent(reading ->
                            reading.addTo(operation).putArray("objects").add(step.objects()));
        }
        return json.toString();
    }
}
