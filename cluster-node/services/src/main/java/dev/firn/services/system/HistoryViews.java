package dev.firn.services.system;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.metadata.history.QueryLog;
import dev.firn.metadata.history.QueryRow;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.api.StatementKind;
import dev.firn.services.history.QueryRecord;
import dev.firn.services.query.Input;
import dev.firn.services.result.Report;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.parser.Parser;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** QUERY_HISTORY, as table functions and as a view. Neither shows the statement that asks. */
final class HistoryViews {
    private static final Duration FUNCTION_REACH = Duration.ofDays(7);
    private static final long DEFAULT_LIMIT = 100;
    private static final int MOST_ROWS = 10_000;
    private static final Instant FAR_FUTURE = Instant.EPOCH.plusNanos(Long.MAX_VALUE);
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final String FROM = "END_TIME_RANGE_START";
    private static final String TO = "END_TIME_RANGE_END";
    private static final String LIMIT = "RESULT_LIMIT";

    private HistoryViews() {}

    static List<ResultColumn> columns() {
        return report(Instant.EPOCH, "").columns();
    }

    static Outcome.Rows recent(StatementContext context, Arguments arguments) {
        return function(context, arguments.expect(FROM, TO, LIMIT), null, null);
    }

    static Outcome.Rows ofSession(StatementContext context, Arguments arguments) {
        arguments.expect("SESSION_ID", FROM, TO, LIMIT);
        return function(
                context,
                arguments,
                arguments.number("SESSION_ID").orElse(context.session().id()),
                null);
    }

    static Outcome.Rows ofUser(StatementContext context, Arguments arguments) {
        String user = arguments
                .expect("USER_NAME", FROM, TO, LIMIT)
                .text("USER_NAME")
                .map(name -> Parser.name(name, context.parseOptions()).last())
                .orElse(context.session().user());
        return function(context, arguments, null, user);
    }

    private static Outcome.Rows function(
            StatementContext context, Arguments arguments, @Nullable Long sessionId, @Nullable String asked) {
        if (asked != null && !asked.equals(context.session().user())) {
            context.latestRights().requireOnAccount(Privilege.MONITOR);
        }
        boolean seesAll = context.latestRights().seesAllUsers();
        String user = seesAll ? asked : context.session().user();
        long ownId = context.session().identity().userId();
        long limit = arguments.number(LIMIT).orElse(DEFAULT_LIMIT);
        if (limit < 1 || limit > MOST_ROWS) {
            throw ErrorCode.BAD_ARGUMENT.error(LIMIT + " must be from 1 to " + MOST_ROWS + ".");
        }
        // The running are listed first: a statement enters the log before it leaves them.
        Map<String, QueryRecord> records = new LinkedHashMap<>();
        for (QueryRecord running : context.node().peers().running()) {
            QueryRecord.Submission submission = running.submission();
            if (arguments.time(TO).isEmpty()
                    && (sessionId == null || sessionId == submission.sessionId())
                    && (user == null || user.equals(submission.user()))) {
                records.put(submission.queryId(), running);
            }
        }
        records.remove(context.execution().queryId());
        Instant from = arguments.time(FROM).orElse(context.startTime().minus(FUNCTION_REACH));
        for (QueryRow row : context.node()
                .metadata()
                .queries()
                .list(from, arguments.time(TO).orElse(FAR_FUTURE), sessionId, user, (int) limit)) {
            records.put(row.statementId(), QueryRecord.of(row));
        }
        return report(context.startTime(), "FAILED_WITH_ERROR")
                .outcome(
                        StatementKind.SELECT,
                        records.values().stream()
                                .filter(query -> seesAll || query.submission().userId() == ownId)
                                .limit(limit)
                                .toList());
    }

    /** Reads a year of history a page at a time, newest first. */
    static Input.Feed wholeAccount(StatementContext context) {
        // Asking makes every node store what it has finished.
        context.node().peers().running();
        QueryLog log = context.node().metadata().queries();
        Instant now = context.startTime();
        Report<QueryRecord> report = report(now, "FAIL");
        return new Input.Feed(() -> new NumberedSource(1) {
            @Override
            protected MorselReader openReader() {
                return (_, out) -> {
                    Set<String> seen = Set.of();
                    for (Instant to = now; !out.isSatisfied(); ) {
                        List<QueryRow> page = log.list(Instant.EPOCH, to, null, null, Batch.MAX_ROWS);
                        // Pages overlap in the rows that ended at one instant.
                        Set<String> before = seen;
                        List<QueryRecord> fresh = page.stream()
                                .filter(row -> !before.contains(row.statementId()))
                                .map(QueryRecord::of)
                                .toList();
                        if (fresh.isEmpty()) {
                            return;
                        }
                        out.accept(report.rows(fresh).page(0));
                        seen = page.stream().map(QueryRow::statementId).collect(Collectors.toSet());
                        to = page.getLast().ended();
                    }
                };
            }
        });
    }

    private static Report<QueryRecord> report(Instant now, String failedStatus) {
        return new Report<QueryRecord>()
                .text("QUERY_ID", query -> query.submission().queryId())
                .text("QUERY_TEXT", query -> query.submission().text())
                .text("DATABASE_NAME", query -> query.submission().place().database())
                .text("SCHEMA_NAME", query -> query.submission().place().schema())
                .text("QUERY_TYPE", query -> query.progress().type())
                .number("SESSION_ID", query -> query.submission().sessionId())
                .text("USER_NAME", query -> query.submission().user())
                .text("ROLE_NAME", query -> query.submission().role())
                .text("WAREHOUSE_NAME", query -> query.progress().warehouse())
                .text("WAREHOUSE_SIZE", query -> query.progress().warehouseSize())
                .text("QUERY_TAG", query -> query.submission().tag())
                .text("EXECUTION_STATUS", query -> status(query, failedStatus))
                .number(
                        "ERROR_CODE",
                        query ->
                                query.failure() == null ? null : query.failure().code())
                .text(
                        "ERROR_MESSAGE",
                        query ->
                                query.failure() == null ? null : query.failure().message())
                .time("START_TIME", query -> query.submission().started())
                .time("END_TIME", query -> Objects.requireNonNullElse(query.ended(), Instant.EPOCH))
                .number("TOTAL_ELAPSED_TIME", query -> millis(elapsedNanos(query, now)))
                .number("BYTES_SCANNED", query -> query.progress().work().bytesScanned())
                .real(
                        "PERCENTAGE_SCANNED_FROM_CACHE",
                        query -> query.progress().work().shareFromCache())
                .number("BYTES_WRITTEN", query -> query.progress().bytesWritten())
                .number("ROWS_PRODUCED", query -> query.progress().rowsProduced())
                .number("ROWS_INSERTED", query -> query.progress().changed().inserted())
                .number("ROWS_UPDATED", query -> query.progress().changed().updated())
                .number("ROWS_DELETED", query -> query.progress().changed().deleted())
                .number("PARTITIONS_SCANNED", query -> query.progress().work().partitionsScanned())
                .number("PARTITIONS_TOTAL", query -> query.progress().partitionsTotal())
                .number(
                        "BYTES_SPILLED_TO_LOCAL_STORAGE",
                        query -> query.progress().work().bytesSpilled())
                .number(
                        "COMPILATION_TIME",
                        query -> query.ended() == null ? null : millis(compilationNanos(query, now)))
                .number("EXECUTION_TIME", query -> millis(query.progress().executionNanos()))
                .number("QUEUED_OVERLOAD_TIME", query -> millis(query.progress().queuedNanos()))
                .number(
                        "TRANSACTION_BLOCKED_TIME",
                        query -> millis(query.progress().blockedNanos()))
                .number("TRANSACTION_ID", query -> query.progress().transactionId())
                .text("ACTIVITY", query -> query.progress().activity());
    }

    private static String status(QueryRecord query, String failedStatus) {
        if (query.ended() == null) {
            return query.progress().state().name();
        }
        return query.failure() == null ? "SUCCESS" : failedStatus;
    }

    private static long elapsedNanos(QueryRecord query, Instant now) {
        return Duration.between(query.submission().started(), Objects.requireNonNullElse(query.ended(), now))
                .toNanos();
    }

    /** Parsing, binding, optimising and pruning: all that is not execution or waiting. */
    private static long compilationNanos(QueryRecord query, Instant now) {
        return elapsedNanos(query, now)
                - query.progress().executionNanos()
                - query.progress().blockedNanos()
                - query.progress().queuedNanos();
    }

    private static long millis(long nanos) {
        return Math.max(0, nanos + NANOS_PER_MILLI / 2) / NANOS_PER_MILLI;
    }
}
