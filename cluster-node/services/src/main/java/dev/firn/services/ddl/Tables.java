package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.reclusterer.key.ClusteringKey;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.definition.Keys;
import dev.firn.services.dml.Writing;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.resolve.Defaults;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.bind.Binder;
import dev.firn.sql.bind.BoundQuery;
import dev.firn.sql.command.ColumnDefinition;
import dev.firn.sql.command.Create;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.Query;
import dev.firn.warehouse.fragment.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** CREATE TABLE: from columns, from a query, or like another. */
public final class Tables {
    private Tables() {}

    public static Outcome create(StatementContext context, Create.Table create) {
        Creating creating = new Creating(context, create.header());
        Query query = create.query();
        return creating.settledEarly()
                .orElseGet(() -> query == null
                        ? creating.create(shape(context, creating, create, create.columns()))
                        : createAs(context, creating, create, query));
    }

    public static Outcome createLike(StatementContext context, Create.TableLike like) {
        Creating creating = new Creating(context, like.header());
        CatalogObject source =
                context.rights().require(Privilege.SELECT, context.names().visibleRelation(like.source()));
        creating.modelOn(source);
        Optional.ofNullable(source.properties().get(Keys.PROPERTY))
                .ifPresent(keys -> creating.properties().put(Keys.PROPERTY, keys));
        ClusteringKey.of(source).ifPresent(key -> creating.properties().put(ClusteringKey.PROPERTY, key.stored()));
        return creating.create(source.columns().stream()
                .map(column -> column.withInitialValue(null))
                .toList());
    }

    private static List<TableColumn> shape(
            StatementContext context, Creating creating, Create.Table create, List<ColumnDefinition> columns) {
        TableShape shape = new TableShape(context, create.header().name());
        columns.forEach(shape::add);
        create.constraints().forEach(shape::addKey);
        Optional.ofNullable(shape.storedKeys())
                .ifPresent(keys -> creating.properties().put(Keys.PROPERTY, keys));
        return shape.columns();
    }

    /** The rows are written first, so that the table and its rows appear in one commit. */
    private static Outcome createAs(StatementContext context, Creating creating, Create.Table create, Query query) {
        StatementResolver resolver = new StatementResolver(context);
        Binder binder = resolver.binder();
        BoundQuery bound = binder.query(query);
        List<TableColumn> columns = shape(context, creating, create, completed(create.columns(), bound));
        Output.Insert output = Writing.output(context.snapshot().catalog(), creating.parent(), columns);
        String ownLimit = creating.properties().get(Parameters.MAX_PARTITION_ROWS.name());
        Plan assigned = binder.assign(bound, Defaults.without(columns));
        Plan plan = creating.declareKey(columns)
                .map(key -> key.sort(assigned, columns))
                .orElse(assigned);
        TableDelta rows = resolver.runner()
                .write(
                        plan,
                        ownLimit == null ? output : new Output.Insert(output.columns(), Integer.parseInt(ownLimit)))
                .delta();
        Optional<CatalogObject> created = Writing.commitOrDiscard(
                context,
                rows,
                () -> creating.commit((change, spec) -> {
                    CatalogObject table = change.draft().create(spec.withColumns(columns));
                    change.load(table, rows);
                    return table;
                }));
        if (created.isEmpty()) {
            Writing.discard(context, rows);
        }
        return creating.outcome(created);
    }

    /** The declared columns of a table or view, with what they leave open taken from its query. */
    static List<ColumnDefinition> completed(List<ColumnDefinition> declared, BoundQuery query) {
        List<BoundQuery.ResultColumn> results = query.columns();
        if (!declared.isEmpty() && declared.size() != results.size()) {
            throw ErrorCode.WRONG_COLUMN_COUNT.error(
                    "SQL compilation error:\nThe statement declares %d columns, and its query gives %d."
                            .formatted(declared.size(), results.size()));
        }
        List<ColumnDefinition> columns = new ArrayList<>();
        for (BoundQuery.ResultColumn result : results) {
            ColumnDefinition column = declared.isEmpty()
                    ? new ColumnDefinition(result.name(), null, true, null, null, null, Position.START)
                    : declared.get(columns.size());
            columns.add(column.type() == null ? column.withType(result.type()) : column);
        }
        return columns;
    }
}
