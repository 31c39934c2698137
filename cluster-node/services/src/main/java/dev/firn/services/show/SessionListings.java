package dev.firn.services.show;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Value;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.lease.OpenTransaction;
import dev.firn.metadata.lease.TableLock;
import dev.firn.services.access.Rights;
import dev.firn.services.api.Outcome;
import dev.firn.services.parameter.Parameter;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.parameter.SessionParameters;
import dev.firn.services.result.Report;
import dev.firn.services.session.Session;
import dev.firn.sql.command.ObjectType;
import dev.firn.sql.command.Show;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;

/** SHOW for parameters, variables, locks and transactions. */
final class SessionListings {
    private SessionListings() {}

    /** {@code level} is where the value was set; empty for the default. */
    private record InForce(Parameter parameter, String value, String level) {}

    static Outcome parameters(Selection selection) {
        Show show = selection.show();
        boolean ofSession =
                show.scopeType() == ObjectType.SESSION || (show.scopeType() == null && show.scope() == null);
        SessionParameters session = selection.context().session().parameters();
        CatalogObject object = ofSession ? null : selection.scope();
        List<InForce> rows = new ArrayList<>();
        for (Parameter parameter : Parameters.all()) {
            if (object == null && parameter.scope() == Parameter.Scope.SESSION) {
                rows.add(new InForce(parameter, session.text(parameter), session.level(parameter)));
            } else if (object != null
                    && (object.kind() == ObjectKind.ACCOUNT || parameter.scope() == Parameter.Scope.OBJECT)) {
                rows.add(inherited(selection.catalog(), object, parameter));
            }
        }
        Report<InForce> report = new Report<InForce>()
                .text("key", row -> row.parameter().name())
                .text("value", InForce::value)
                .text("default", row -> row.parameter().defaultValue())
                .text("level", InForce::level)
                .fixed("description", "")
                .text("type", row -> row.parameter().type().name());
        return selection.outcome(report, rows, row -> row.parameter().name());
    }

    private static InForce inherited(Catalog catalog, CatalogObject object, Parameter parameter) {
        String value = object.properties().get(parameter.name());
        if (value != null) {
            return new InForce(parameter, value, object.kind().name());
        }
        return object.kind() == ObjectKind.ACCOUNT
                ? new InForce(parameter, parameter.defaultValue(), "")
                : inherited(catalog, catalog.get(object.parentId()), parameter);
    }

    static Outcome variables(Selection selection) {
        Session session = selection.context().session();
        Casts casts = new Casts(selection.context().settings());
        Report<Session.Variable> report = new Report<Session.Variable>()
                .number("session_id", _ -> session.id())
                .time("created_on", Session.Variable::created)
                .time("updated_on", Session.Variable::updated)
                .text("name", Session.Variable::name)
                .column(
                        "value",
                        DataType.VARCHAR,
                        variable -> Interpreter.evaluate(casts.explicit(variable.value(), DataType.VARCHAR)),
                        (Value text) -> text)
                .text("type", variable -> variable.value().type().kind().name());
        return selection.outcome(report, List.copyOf(session.variables().values()), Session.Variable::name);
    }

    /** These two read no snapshot, so that they work in a transaction that has been aborted. */
    static Outcome locks(Selection selection) {
        Metadata metadata = selection.context().node().metadata();
        Rights rights = selection.context().latestRights();
        List<TableLock> locks = metadata.locks().stream()
                .filter(lock -> rights.seesAllUsers()
                        || rights.catalog()
                                .byId(lock.tableId())
                                .filter(rights::seesWithContainers)
                                .isPresent())
                .toList();
        Catalog catalog = metadata.catalog();
        Map<Long, Instant> started = metadata.transactions().stream()
                .collect(Collectors.toMap(OpenTransaction::id, OpenTransaction::started));
        Function<TableLock, String> resource = lock -> catalog.qualifiedName(catalog.get(lock.tableId()));
        Report<TableLock> report = new Report<TableLock>()
                .text("resource", resource)
                .fixed("type", "PARTITIONS")
                .number("transaction", TableLock::transactionId)
                .time("transaction_started_on", lock -> started.getOrDefault(lock.transactionId(), lock.requested()))
                .text("status", lock -> lock.held() ? "HOLDING" : "WAITING")
                .time("acquired_on", lock -> lock.held() ? lock.requested() : null)
                .text("query_id", TableLock::statementId)
                .number("session", TableLock::sessionId);
        return selection.outcome(report, locks, resource);
    }

    static Outcome transactions(Selection selection) {
        Report<OpenTransaction> report = new Report<OpenTransaction>()
                .number("id", OpenTransaction::id)
                .text("user", OpenTransaction::user)
                .number("session", OpenTransaction::sessionId)
                .text("name", OpenTransaction::name)
                .time("started_on", OpenTransaction::started)
                .fixed("state", "running")
                .number("scope", _ -> 0);
        BiPredicate<String, Instant> visible = selection.context().visibleUsers();
        return selection.outcome(
                report,
                selection.context().node().metadata().transactions().stream()
                        .filter(open -> visible.test(open.user(), open.started()))
                        .toList(),
                OpenTransaction::name);
    }
}
