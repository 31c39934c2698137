package dev.firn.services.control;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.parameter.Parameter;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.result.Status;
import dev.firn.services.session.Session;
import dev.firn.services.session.SessionTransaction;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Option;
import dev.firn.sql.command.SessionCommand;
import dev.firn.sql.command.Settings;
import dev.firn.sql.plan.Plan;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** ALTER SESSION, session variables, and the statements that begin and end a transaction. */
public final class SessionCommands {
    private static final int MOST_VARIABLES = 10_000;
    private static final int MOST_VARIABLE_BYTES = 16 * 1024;

    private SessionCommands() {}

    public static Outcome alterSession(StatementContext context, Settings settings) {
        Map<Parameter, Optional<String>> changes = new LinkedHashMap<>();
        for (Option option : settings.set()) {
            Parameter parameter = Parameters.named(option.name(), Parameter.Scope.SESSION);
            changes.put(parameter, Optional.of(parameter.validate(option.value())));
        }
        settings.unset()
                .forEach(name -> changes.put(Parameters.named(name, Parameter.Scope.SESSION), Optional.empty()));
        if (changes.containsKey(Parameters.AUTOCOMMIT)) {
            context.commitTransaction();
        }
        changes.forEach((parameter, value) ->
                context.session().changeParameters(current -> current.with(parameter, value.orElse(null))));
        return Status.done(StatementKind.ALTER_SESSION);
    }

    public static Outcome set(StatementContext context, SessionCommand.SetVariables set) {
        StatementResolver resolver = new StatementResolver(context);
        Plan plan = resolver.binder().query(set.values()).plan();
        List<String> names = set.names();
        if (plan.output().size() != names.size()) {
            throw ErrorCode.WRONG_COLUMN_COUNT.error(
                    "SQL compilation error:\nSET names %d variables and gives %d values."
                            .formatted(names.size(), plan.output().size()));
        }
        List<List<Literal>> rows = resolver.runner().literals(plan, 2);
        if (rows.size() > 1) {
            throw ErrorCode.SUBQUERY_RETURNED_SEVERAL_ROWS.error("Single-row subquery returns more than one row.");
        }
        List<Literal> values = rows.isEmpty()
                ? plan.output().stream()
                        .map(column -> Calls.nullOf(column.type()))
                        .toList()
                : rows.getFirst();
        Map<String, Session.Variable> variables = context.session().variables();
        if (variables.size()
                                + names.stream()
                                        .filter(name -> !variables.containsKey(name))
                                        .count()
                        > MOST_VARIABLES
                || values.stream()
                        .anyMatch(literal ->
                                literal.value() instanceof Bytes bytes && bytes.length() > MOST_VARIABLE_BYTES)) {
            throw ErrorCode.LIMIT_EXCEEDED.error("A session can have %d variables of up to %d bytes each."
                    .formatted(MOST_VARIABLES, MOST_VARIABLE_BYTES));
        }
        Instant now = context.startTime();
        for (int index = 0; index < names.size(); index++) {
            Literal value = values.get(index);
            variables.compute(
                    names.get(index),
                    (name, old) -> new Session.Variable(name, value, old == null ? now : old.created(), now));
        }
        return Status.done(StatementKind.ALTER_SESSION);
    }

    public static Outcome unset(StatementContext context, SessionCommand.UnsetVariables unset) {
        for (String name : unset.names()) {
            if (context.variable(name) == null) {
                throw ErrorCode.UNKNOWN_VARIABLE.error(
                        "SQL compilation error:\nSession variable '$" + name + "' does not exist");
            }
        }
        unset.names().forEach(context.session().variables()::remove);
        return Status.done(StatementKind.ALTER_SESSION);
    }

    public static Outcome begin(StatementContext context, SessionCommand.Begin begin) {
        context.session().transaction().begin(context.node().metadata(), context.origin(), begin.name());
        return Status.done(StatementKind.TRANSACTION);
    }

    public static Outcome commit(StatementContext context) {
        context.commitTransaction();
        return Status.done(StatementKind.TRANSACTION);
    }

    public static Outcome rollback(StatementContext context) {
        SessionTransaction transaction = context.session().transaction();
        return transaction.inTurn(context.execution()::checkCancelled, () -> {
            transaction.rollback();
            return Status.done(StatementKind.TRANSACTION);
        });
    }
}
