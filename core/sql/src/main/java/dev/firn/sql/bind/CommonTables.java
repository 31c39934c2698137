package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.CommonTable;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Binds WITH. A table is recursive when it names itself after a UNION, with or without the word RECURSIVE. */
final class CommonTables {
    /** Multiplication adds at least one fraction digit a round, up to 12. */
    private static final int MAX_TYPING_ROUNDS = 14;

    private CommonTables() {}

    static Rows bind(Query.With with, Environment outside) {
        Environment environment = outside;
        Map<String, CommonTable> tables = new LinkedHashMap<>();
        for (Query.CommonTable written : with.tables()) {
            // Each table nests the plan one deeper.
            outside.context().enter(1, written.position());
            Rows rows =
                    written.query() instanceof Query.SetOperation union && union.operator() == Query.SetOperator.UNION
                            ? union(written, union, environment)
                            : QueryBinder.bind(written.query(), environment);
            CommonTable table =
                    new CommonTable(written.name(), rows.renamed(written.columns(), written.position()), environment);
            if (tables.put(written.name(), table) != null) {
                throw written.position()
                        .error(ErrorCode.ALREADY_EXISTS, "WITH defines '" + written.name() + "' twice.");
            }
            environment = environment.with(table);
        }
        Rows body = QueryBinder.bind(with.body(), environment);
        outside.context().leave(tables.size());
        Plan plan = body.plan();
        for (CommonTable table : List.copyOf(tables.values()).reversed()) {
            plan = table.around(plan);
        }
        return body.withPlan(plan);
    }

    /** The step is bound again whenever it gives a wider type than it read. */
    private static Rows union(Query.CommonTable written, Query.SetOperation union, Environment environment) {
        BindContext context = environment.context();
        Rows first = QueryBinder.bind(union.inputs().getFirst(), environment);
        List<String> names =
                first.renamed(written.columns(), written.position()).names();
        List<DataType> types = widened(SetOperations.commonTypes(List.of(first), union.position(), context));
        for (int round = 1; ; round++) {
            List<Column> output = types.stream().map(context::newColumn).toList();
            CommonTable self =
                    new CommonTable(written.name(), Rows.of(new Plan.Values(output, List.of()), names), environment);
            List<Rows> anchors = new ArrayList<>(List.of(first));
            List<Rows> steps = new ArrayList<>();
            for (Query input : union.inputs().subList(1, union.inputs().size())) {
                int uses = self.uses();
                Rows rows = QueryBinder.bind(input, environment.with(self));
                (self.uses() == uses ? anchors : steps).add(rows);
            }
            if (steps.isEmpty()) {
                return SetOperations.combine(union, anchors, context);
            } else if (!union.all() || union.byName()) {
                throw union.position().unsupported("a recursive WITH joined by anything but UNION ALL");
            }
            List<Rows> all = Stream.concat(anchors.stream(), steps.stream()).toList();
            List<DataType> needed = widened(SetOperations.commonTypes(all, union.position(), context));
            if (needed.equals(types) || round == MAX_TYPING_ROUNDS) {
                Plan anchor = SetOperations.unionAll(anchors, types, context);
                return Rows.of(
                        new Plan.Recursive(self.id(), anchor, SetOperations.unionAll(steps, types, context), output),
                        names);
            }
            types = needed;
        }
    }

    /** Numbers and text grow from round to round. */
    private static List<DataType> widened(List<DataType> types) {
        return types.stream()
                .map(type -> switch (type.kind()) {
                    case NUMBER -> DataType.number(DataType.MAX_PRECISION, type.scale());
                    case VARCHAR, BINARY -> Casts.widest(type.kind());
                    default -> type;
                })
                .toList();
    }
}
