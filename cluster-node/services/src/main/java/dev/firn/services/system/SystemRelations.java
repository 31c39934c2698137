package dev.firn.services.system;

import dev.firn.functions.expression.Expr.Literal;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.information.InformationSchema;
import dev.firn.services.query.Input;
import dev.firn.services.query.Inputs;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds system views and table functions by name. */
public final class SystemRelations {
    private static final String QUERY_HISTORY = "QUERY_HISTORY";
    private static final String METERING = "WAREHOUSE_METERING_HISTORY";
    private static final String STORAGE_METRICS = "TABLE_STORAGE_METRICS";

    private SystemRelations() {}

    /** {@code path} leads into a system schema. */
    public static Relation.Table view(StatementContext context, Inputs inputs, List<String> path) {
        boolean wholeAccount = path.get(1).equals(Names.ACCOUNT_USAGE);
        if (wholeAccount) {
            context.rights().requireOnAccount(Privilege.IMPORTED_PRIVILEGES);
        }
        if (wholeAccount && path.getLast().equals(QUERY_HISTORY)) {
            return inputs.feed(path, HistoryViews.columns(), HistoryViews.wholeAccount(context));
        } else if (wholeAccount && path.getLast().equals(ClusteringHistory.NAME)) {
            return feed(inputs, path, ClusteringHistory.wholeAccount(context));
        } else if (wholeAccount && path.getLast().equals(METERING)) {
            return feed(inputs, path, Metering.view(context));
        } else if (path.getLast().equals(STORAGE_METRICS)
                && (wholeAccount || path.get(1).equals(Names.INFORMATION_SCHEMA))) {
            return feed(inputs, path, StorageViews.metrics(context, wholeAccount ? null : path.getFirst()));
        }
        Outcome.Rows rows = path.get(1).equals(Names.INFORMATION_SCHEMA)
                ? InformationSchema.view(context, path.getFirst(), path.getLast())
                : null;
        if (rows == null) {
            throw ObjectKind.TABLE.notFound(String.join(".", path));
        }
        return feed(inputs, path, rows);
    }

    /** Null when there is no such function. */
    public static Relation.@Nullable Table function(
            StatementContext context,
            Resolver resolver,
            Inputs inputs,
            QualifiedName name,
            List<Literal> positional,
            Map<String, Literal> named) {
        String schema = name.isSimple()
                ? context.session().place().schema()
                : name.qualifier().getLast();
        Arguments arguments = new Arguments(context, name.last(), positional, named);
        Outcome.Rows rows = Names.INFORMATION_SCHEMA.equals(schema)
                ? ofInformationSchema(context, resolver, name.last(), arguments)
                : null;
        if (rows == null && name.isSimple()) {
            rows = switch (name.last()) {
                case "INFER_SCHEMA" -> FileFunctions.inferSchema(context, arguments);
                case "RESULT_SCAN" -> PastStatements.result(context, arguments.expect("QUERY_ID"));
                case "GET_QUERY_OPERATOR_STATS" -> PastStatements.operators(context, arguments.expect("QUERY_ID"));
                default -> null;
            };
        }
        return rows == null ? null : feed(inputs, List.of(name.last()), rows);
    }

    private static Outcome.@Nullable Rows ofInformationSchema(
            StatementContext context, Resolver resolver, String name, Arguments arguments) {
        return switch (name) {
            case QUERY_HISTORY -> HistoryViews.recent(context, arguments);
            case "QUERY_HISTORY_BY_SESSION" -> HistoryViews.ofSession(context, arguments);
            case "QUERY_HISTORY_BY_USER" -> HistoryViews.ofUser(context, arguments);
            case "TABLE_PARTITIONS" ->
                ContextFunctions.clustering(context, resolver, arguments.expect("TABLE", "COLUMNS"))
                        .partitions();
            case ClusteringHistory.NAME -> ClusteringHistory.function(context, arguments);
            case METERING -> Metering.function(context, arguments);
            case "COPY_HISTORY" -> FileFunctions.copyHistory(context, arguments);
            case "TABLE_VERSIONS" -> StorageViews.versions(context, arguments.expect("TABLE_NAME"));
            default -> null;
        };
    }

    private static Relation.Table feed(Inputs inputs, List<String> name, Outcome.Rows rows) {
        return inputs.feed(name, rows.columns(), Input.Feed.of(rows.rows()));
    }
}
