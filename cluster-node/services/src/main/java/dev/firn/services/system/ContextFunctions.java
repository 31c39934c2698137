package dev.firn.services.system;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.reclusterer.key.ClusteringKey;
import dev.firn.services.access.Privilege;
import dev.firn.services.access.Roles;
import dev.firn.services.cluster.PeerProtocol;
import dev.firn.services.clustering.Advice;
import dev.firn.services.clustering.Clustering;
import dev.firn.services.information.DdlWriter;
import dev.firn.services.session.Place;
import dev.firn.services.session.Session;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.parser.Parser;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Functions whose value is known once the statement is bound: the session's context, and SYSTEM$ functions. */
public final class ContextFunctions {
    /** Drivers choose features by this number. */
    private static final String VERSION = "9.0.0";

    private static final String ACCOUNT = "FIRN";

    private ContextFunctions() {}

    /** Null when there is no function of that name. {@code place} is a view's own, within a view. */
    public static @Nullable Literal call(
            StatementContext context, Place place, Resolver resolver, String name, List<Literal> given) {
        Session session = context.session();
        Arguments arguments = new Arguments(context, name, given, Map.of());
        return switch (name) {
            case "CURRENT_DATABASE" -> plain(arguments, place.database());
            case "CURRENT_SCHEMA" -> plain(arguments, place.schema());
            case "CURRENT_SCHEMAS" -> plain(arguments, searchPath(place));
            case "CURRENT_USER" -> plain(arguments, session.user());
            case "CURRENT_ROLE", "INVOKER_ROLE" ->
                plain(arguments, context.rights().role().name());
            case "CURRENT_ROLE_TYPE" -> plain(arguments, "ROLE");
            case "CURRENT_AVAILABLE_ROLES" -> plain(arguments, availableRoles(context));
            case "CURRENT_WAREHOUSE" -> plain(arguments, session.warehouse());
            case "CURRENT_CLIENT" -> plain(arguments, session.client());
            case "GETVARIABLE" ->
                variable(context, resolver.variable(arguments.expect("NAME").requiredText("NAME")));
            case "CURRENT_SESSION" -> plain(arguments, Long.toString(session.id()));
            case "CURRENT_STATEMENT" -> plain(arguments, context.sql());
            case "CURRENT_ACCOUNT", "CURRENT_ACCOUNT_NAME", "CURRENT_ORGANIZATION_NAME" -> plain(arguments, ACCOUNT);
            case "CURRENT_REGION" -> plain(arguments, "SELF_HOSTED");
            case "CURRENT_VERSION" -> plain(arguments, VERSION);
            case "CURRENT_TRANSACTION" -> {
                Transaction open = session.transaction().open();
                yield plain(arguments, open == null ? null : Long.toString(open.id()));
            }
            case "LAST_TRANSACTION" ->
                plain(
                        arguments,
                        session.transaction().last().map(Object::toString).orElse(null));
            case "IS_ROLE_IN_SESSION" ->
                Calls.bool(context.rights().includes(arguments.expect("ROLE").requiredText("ROLE")));
            case "CURRENT_SECONDARY_ROLES" ->
                plain(arguments, "{\"value\":\"" + (session.identity().secondaryRoles() ? "ALL" : "") + "\"}");
            case "GET_DDL" -> {
                arguments.expect("TYPE", "NAME", "QUALIFIED");
                yield text(DdlWriter.write(
                        context,
                        arguments.requiredText("TYPE"),
                        arguments.requiredText("NAME"),
                        Boolean.parseBoolean(arguments.text("QUALIFIED").orElse(""))));
            }
            case "LAST_QUERY_ID" ->
                text(session.queryId(arguments.expect("INDEX").number("INDEX").orElse(-1L))
                        .orElse(null));
            case "SYSTEM$CLUSTERING_INFORMATION" ->
                text(clustering(context, resolver, arguments.expect("TABLE", "COLUMNS"))
                        .information());
            case "SYSTEM$CLUSTERING_DEPTH" ->
                Calls.real(clustering(context, resolver, arguments.expect("TABLE", "COLUMNS", "PREDICATE"))
                        .depth());
            case "SYSTEM$CLUSTERING_ADVICE" ->
                act(context, () -> new Advice(context, resolver, table(context, arguments.expect("TABLE"))).json());
            case "SYSTEM$STORAGE_FREED_BY_DROP" -> text(StorageViews.freedByDrop(context, arguments.expect("NAME")));
            case "SYSTEM$CANCEL_QUERY" -> act(context, () -> cancelQuery(context, arguments.expect("QUERY_ID")));
            case "SYSTEM$CANCEL_ALL_QUERIES" -> act(context, () -> cancelAll(context, arguments.expect("SESSION_ID")));
            case "SYSTEM$ABORT_TRANSACTION" -> act(context, () -> abort(context, arguments.expect("TRANSACTION_ID")));
            default -> null;
        };
    }

    private static Literal plain(Arguments arguments, @Nullable String value) {
        arguments.expect();
        return text(value);
    }

    private static Literal text(@Nullable String value) {
        return new Literal(value == null ? null : Bytes.of(value), DataType.VARCHAR);
    }

    private static Literal variable(StatementContext context, @Nullable Literal value) {
        return value == null
                ? text(null)
                : new Literal(
                        Interpreter.evaluate(new Casts(context.settings()).explicit(value, DataType.VARCHAR)),
                        DataType.VARCHAR);
    }

    private static String availableRoles(StatementContext context) {
        Catalog catalog = context.snapshot().catalog();
        return jsonList(context.session().identity().availableRoles(catalog).stream()
                .map(id -> catalog.get(id).name())
                .sorted()
                .toArray(String[]::new));
    }

    private static String searchPath(Place place) {
        return place.schema() == null ? jsonList() : jsonList(place.database() + "." + place.schema());
    }

    private static String jsonList(String... items) {
        VariantBuilder list = new VariantBuilder().beginArray();
        List.of(items).forEach(list::addText);
        return new JsonPrinter(ZoneOffset.UTC).compact(list.endArray().view()).toString();
    }

    private static CatalogObject table(StatementContext context, Arguments arguments) {
        return context.names()
                .get(
                        ObjectKind.TABLE,
                        Parser.name(arguments.requiredText("TABLE"), context.parseOptions()),
                        Privilege.SELECT);
    }

    static Clustering clustering(StatementContext context, Resolver resolver, Arguments arguments) {
        CatalogObject table = table(context, arguments);
        Optional<String> keys = arguments.isText("COLUMNS")
                ? arguments.text("COLUMNS")
                : ClusteringKey.of(table).map(key -> key.display(table.columns()));
        if (keys.isEmpty()) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "Table %s has no clustering key. Name the columns in the second argument, as in '(order_date)'."
                            .formatted(table.name()));
        }
        return new Clustering(
                context,
                resolver,
                table,
                keys.get(),
                arguments.text("PREDICATE").orElse("TRUE"));
    }

    /** Describing or explaining a statement has no effects. */
    private static Literal act(StatementContext context, Supplier<String> effect) {
        return text(context.hasEffects() ? effect.get() : null);
    }

    private static String cancelQuery(StatementContext context, Arguments arguments) {
        String id = arguments.requiredText("QUERY_ID");
        return cancel(context, id, null) > 0
                ? "query [" + id + "] terminated."
                : "Identified SQL statement is not currently executing.";
    }

    private static String cancelAll(StatementContext context, Arguments arguments) {
        return cancel(context, null, arguments.requiredNumber("SESSION_ID")) + " cancelled.";
    }

    private static int cancel(StatementContext context, @Nullable String queryId, @Nullable Long sessionId) {
        return context.node()
                .peers()
                .cancel(new PeerProtocol.Selector(
                        context.execution().queryId(),
                        isAdministrator(context)
                                ? null
                                : context.session().identity().userId(),
                        queryId,
                        sessionId,
                        null));
    }

    private static boolean isAdministrator(StatementContext context) {
        return context.latestRights().includes(Roles.ACCOUNTADMIN);
    }

    private static String abort(StatementContext context, Arguments arguments) {
        long id = arguments.requiredNumber("TRANSACTION_ID");
        boolean allowed = isAdministrator(context)
                || context.node().metadata().transactions().stream()
                        .anyMatch(open -> open.id() == id && context.isOwn(open.user(), open.started()));
        return allowed && context.node().metadata().abort(id)
                ? "Aborted transaction id: " + id
                : "Could not abort transaction with id: " + id;
    }
}
