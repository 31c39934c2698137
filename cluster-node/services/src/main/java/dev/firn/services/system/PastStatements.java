package dev.firn.services.system;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.api.StatementKind;
import dev.firn.services.history.TrackedExecution;
import dev.firn.services.statement.StatementContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** RESULT_SCAN and GET_QUERY_OPERATOR_STATS: what a node still holds of a user's earlier statements. */
final class PastStatements {
    private static final String ID = "QUERY_ID";

    private PastStatements() {}

    static Outcome.Rows result(StatementContext context, Arguments arguments) {
        TrackedExecution execution = finished(context, arguments);
        if (execution.outcome().isCompletedExceptionally()
                || !(execution.outcome().join() instanceof Outcome.Rows result)) {
            throw ErrorCode.STATEMENT_NOT_FOUND.error("Query " + execution.queryId() + " has no result.");
        }
        Set<String> taken = new HashSet<>();
        List<ResultColumn> columns = new ArrayList<>();
        for (ResultColumn column : result.columns()) {
            String name = column.name();
            for (int suffix = 1; !taken.add(name); suffix++) {
                name = column.name() + "_" + suffix;
            }
            columns.add(new ResultColumn(name, column.type(), column.nullable()));
        }
        return new Outcome.Rows(StatementKind.SELECT, columns, result.rows());
    }

    static Outcome.Rows operators(StatementContext context, Arguments arguments) {
        TrackedExecution execution = finished(context, arguments);
        return OperatorStats.of(
                execution.queryId(),
                execution.tally().steps(),
                execution.tally().shortcut().orElse(null));
    }

    /** By its id, or by its place in the session as LAST_QUERY_ID counts. */
    private static TrackedExecution finished(StatementContext context, Arguments arguments) {
        if (arguments.isNull(ID)) {
            throw arguments.missing(ID);
        }
        String id = arguments.isText(ID)
                ? arguments.requiredText(ID).toLowerCase(Locale.ROOT)
                : context.session().queryId(arguments.number(ID).orElse(-1L)).orElseThrow(() -> arguments.missing(ID));
        TrackedExecution execution = context.node()
                .executions()
                .find(id, context.session().identity().userId())
                .filter(found ->
                        found.isOpenTo(context.session(), context.node().metadata()::catalog))
                .orElseThrow(() -> ErrorCode.STATEMENT_NOT_FOUND.error(
                        "Statement " + id + " not found, or its result has expired."));
        if (!execution.outcome().isDone()) {
            throw ErrorCode.STATEMENT_NOT_FOUND.error("Statement " + id + " is still running.");
        }
        return execution;
    }
}
