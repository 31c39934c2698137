package dev.firn.services.dml;

import dev.firn.services.api.Outcome;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.api.StatementKind;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.bind.Binder;
import dev.firn.sql.bind.BoundQuery;
import dev.firn.sql.syntax.Query;
import java.util.List;

/** Runs and describes queries. */
public final class Queries {
    private Queries() {}

    public static Outcome run(StatementContext context, Query query) {
        StatementResolver resolver = new StatementResolver(context);
        BoundQuery bound = resolver.binder().query(query);
        return new Outcome.Rows(
                StatementKind.SELECT, columns(bound), resolver.runner().answer(bound.plan()));
    }

    public static Outcome describe(StatementContext context, Query query) {
        Binder binder = new StatementResolver(context).binder();
        List<ResultColumn> columns = columns(binder.query(query));
        return new Outcome.Description(
                StatementKind.SELECT, columns, binder.parameters().size(), false);
    }

    private static List<ResultColumn> columns(BoundQuery query) {
        return query.columns().stream()
                .map(column -> new ResultColumn(column.name(), column.type(), column.nullable()))
                .toList();
    }
}
