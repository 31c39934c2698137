package dev.firn.services.dispatch;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.functions.routine.Interruption;
import dev.firn.metadata.history.QueryRow;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.services.api.Execution;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.api.StatementRequest;
import dev.firn.services.dml.SampleGeneration;
import dev.firn.services.history.QueryRecord;
import dev.firn.services.history.TrackedExecution;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.parameter.SessionParameters;
import dev.firn.services.sample.SampleTables;
import dev.firn.services.session.Session;
import dev.firn.services.statement.Bindings;
import dev.firn.services.statement.Node;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.syntax.Query;
import dev.firn.sql.syntax.Statement;
import dev.firn.warehouse.node.Failures;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one request from its text to its outcome and its row of history. */
final class StatementRun {
    private static final Logger LOG = LoggerFactory.getLogger(StatementRun.class);

    private final Node node;
    private final Session session;
    private final SessionParameters parameters;
    private final TrackedExecution execution;
    private final StatementRequest request;
    private OptionalLong commitRead = OptionalLong.empty();

    StatementRun(
            Node node,
            Session session,
            SessionParameters parameters,
            TrackedExecution execution,
            StatementRequest request) {
        this.node = node;
        this.session = session;
        this.parameters = parameters;
        this.execution = execution;
        this.request = request;
    }

    /** The client hears last, so that its next statement finds this one over and in the history. */
    void run(Runnable beforeReply) {
        Outcome outcome = null;
        FirnException failure = null;
        try {
            outcome = execute();
        } catch (RuntimeException | Error e) {
            failure = Failures.forUser(e);
        }
        try {
            record(outcome, failure);
        } catch (RuntimeException | Error e) {
            LOG.warn("Statement {} is missing from the history", execution.queryId(), e);
        }
        node.executions().ended(execution, outcome);
        beforeReply.run();
        if (outcome != null) {
            execution.outcome().complete(outcome);
        } else {
            execution.outcome().completeExceptionally(Objects.requireNonNull(failure));
        }
    }

    private Outcome execute() {
        long wanted = parameters.number(Parameters.MULTI_STATEMENT_COUNT);
        if (wanted != 1 || request.sql().indexOf(';') >= 0) {
            List<String> statements = Parser.split(request.sql());
            if (wanted != 0 && statements.size() != wanted) {
                throw ErrorCode.STATEMENT_COUNT.error(
                        "Actual statement count %d did not match the desired statement count %d."
                                .formatted(statements.size(), wanted));
            } else if (statements.size() > 1) {
                return script(statements);
            }
        }
        try (StatementContext context = new StatementContext(
                node,
                session,
                parameters,
                execution,
                request.sql(),
                Bindings.rows(request.bindings()),
                request.describeOnly())) {
            Statement statement = Parser.statement(request.sql(), context.parseOptions());
            execution.tally().setType(StatementTypes.queryType(statement));
            Outcome outcome = Interruption.during(execution::checkCancelled, () -> dispatch(context, statement));
            if (statement instanceof Query) {
                commitRead = context.commitRead();
            }
            return outcome;
        }
    }

    private Outcome dispatch(StatementContext context, Statement statement) {
        while (true) {
            try {
                return request.describeOnly()
                        ? Dispatcher.describe(context, statement)
                        : Dispatcher.execute(context, statement);
            } catch (SampleTables.NotGenerated sample) {
                SampleGeneration.run(context, sample.tableId());
            }
        }
    }

    private Outcome script(List<String> statements) {
        if (request.describeOnly() || !request.bindings().isEmpty()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "Unsupported feature 'describing or binding several statements at once'.");
        }
        execution.tally().setType("MULTI_STATEMENT");
        List<Execution> done = new ArrayList<>();
        for (String sql : statements) {
            execution.checkCancelled();
            SessionParameters current =
                    session.parameters().withKnown(request.parameters()).with(Parameters.MULTI_STATEMENT_COUNT, "1");
            TrackedExecution child =
                    new TrackedExecution(session, current, sql, node.clock().instant());
            node.executions().started(child);
            StatementRequest part = new StatementRequest(child.queryId(), sql, false, Map.of(), Map.of());
            execution.whileCancellable(
                    child::cancel, () -> new StatementRun(node, session, current, child, part).run(() -> {}));
            if (child.outcome().isCompletedExceptionally()) {
                throw Failures.forUser(child.outcome().exceptionNow());
            }
            done.add(child);
        }
        return new Outcome.Script(done);
    }

    private void record(@Nullable Outcome outcome, @Nullable FirnException failure) {
        if (request.describeOnly()) {
            return;
        }
        if (failure != null && parameters.flag(Parameters.TRANSACTION_ABORT_ON_ERROR)) {
            session.transaction().abort("a statement failed while TRANSACTION_ABORT_ON_ERROR was set");
        }
        if (outcome instanceof Outcome.Rows result && result.kind() == StatementKind.SELECT) {
            execution.tally().setRowsProduced(result.rows().rowCount());
        }
        session.noteFinished(execution.queryId());
        Instant ended = node.clock().instant();
        QueryRecord record = new QueryRecord(
                execution.submission(),
                execution.tally().progress(),
                ended,
                failure == null ? null : new QueryRecord.Failure(failure.code().number(), failure.getMessage()));
        node.metrics().record(record);
        long commit = commitRead.orElseGet(() -> node.metadata().catalog().commit());
        node.metadata()
                .queries()
                .add(new QueryRow(
                        execution.queryId(), session.id(), session.user(), ended, commit, StoredJson.write(record)));
    }
}
