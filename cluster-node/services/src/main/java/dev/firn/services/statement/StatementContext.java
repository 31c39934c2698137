package dev.firn.services.statement;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.generation.SequenceDraws;
import dev.firn.functions.session.SessionSettings;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.commit.Change;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.services.access.Identity;
import dev.firn.services.access.Rights;
import dev.firn.services.history.Tally;
import dev.firn.services.history.TrackedExecution;
import dev.firn.services.parameter.Parameters;
import dev.firn.services.parameter.SessionParameters;
import dev.firn.services.session.Session;
import dev.firn.services.session.SessionTransaction;
import dev.firn.sql.bind.Binder;
import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.parser.ParseOptions;
import dev.firn.sql.syntax.Expression;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement as it runs. Only its own thread uses it. */
public final class StatementContext implements AutoCloseable {
    private final Node node;
    private final Session session;
    private final SessionParameters parameters;
    private final TrackedExecution execution;
    private final String sql;
    private final List<Map<String, Literal>> bindings;
    private final boolean describeOnly;
    private final List<SequenceDraws.Loan> loans = new ArrayList<>();
    private @Nullable Snapshot snapshot;
    private @Nullable KnownRights known;
    private boolean effectsForbidden;

    /** Working rights out walks the hierarchy of roles, and a statement asks for each name that it resolves. */
    private record KnownRights(Identity identity, Rights rights) {}

    /** {@code bindings} has one entry for each row of a batch. */
    public StatementContext(
            Node node,
            Session session,
            SessionParameters parameters,
            TrackedExecution execution,
            String sql,
            List<Map<String, Literal>> bindings,
            boolean describeOnly) {
        this.node = node;
        this.session = session;
        this.parameters = parameters;
        this.execution = execution;
        this.sql = sql;
        this.bindings = bindings;
        this.describeOnly = describeOnly;
    }

    public Node node() {
        return node;
    }

    public Session session() {
        return session;
    }

    public SessionParameters parameters() {
        return parameters;
    }

    public TrackedExecution execution() {
        return execution;
    }

    public Tally tally() {
        return execution.tally();
    }

    public String sql() {
        return sql;
    }

    public Instant startTime() {
        return execution.submission().started();
    }

    public Origin origin() {
        return new Origin(
                execution.queryId(),
                session.id(),
                session.user(),
                execution.submission().text());
    }

    public SessionSettings settings() {
        return new SessionSettings(startTime(), parameters.values());
    }

    public Binder binder(Resolver resolver) {
        return new Binder(resolver, settings(), bindings, describeOnly);
    }

    public ParseOptions parseOptions() {
        return new ParseOptions(
                parameters.flag(Parameters.QUOTED_IDENTIFIERS_IGNORE_CASE),
                settings().timestampKind(),
                this::textOf);
    }

    /** For the text of a view, function or default: a reader's session must not change which objects it names. */
    public ParseOptions storedParseOptions() {
        return new ParseOptions(false, settings().timestampKind(), this::textOf);
    }

    private String textOf(Expression.Placeholder placeholder) {
        Literal literal = placeholder.sessionVariable()
                ? variable(placeholder.name())
                : bindings.size() == 1 ? bindings.getFirst().get(placeholder.name()) : null;
        if (literal == null || literal.value() == null || !isNameOrId(literal.type())) {
            throw placeholder
                    .position()
                    .error(
                            ErrorCode.INVALID_IDENTIFIER,
                            "Variable '" + placeholder.name() + "' must be set to a name.");
        }
        return literal.value().toString();
    }

    private static boolean isNameOrId(DataType type) {
        return type.kind() == TypeKind.VARCHAR || (type.kind() == TypeKind.NUMBER && type.scale() == 0);
    }

    public @Nullable Literal variable(String name) {
        Session.Variable variable = session.variables().get(name);
        return variable == null ? null : variable.value();
    }

    /** Taken at the first call: the latest commit, with the writes of the session's transaction. */
    public Snapshot snapshot() {
        if (snapshot == null) {
            Transaction open = session.transaction().usable();
            snapshot = open == null ? node.metadata().snapshot() : open.snapshot();
        }
        return snapshot;
    }

    /** For a writer, which takes its snapshot once it has its lock. */
    public void retakeSnapshot(Transaction transaction) {
        dropSnapshot();
        snapshot = transaction.snapshot();
    }

    /** The commit that the statement has read, if it has read any. */
    public OptionalLong commitRead() {
        return snapshot == null ? OptionalLong.empty() : OptionalLong.of(snapshot.commit());
    }

    public Names names() {
        Catalog catalog = snapshot().catalog();
        Identity identity = session.identity();
        if (known == null
                || !known.rights().catalog().equals(catalog)
                || !known.identity().equals(identity)) {
            known = new KnownRights(identity, identity.rights(catalog));
        }
        return new Names(known.rights(), session.id(), session.place());
    }

    public Names names(Catalog catalog) {
        return new Names(session.identity().rights(catalog), session.id(), session.place());
    }

    /** What the session may do, at the statement's snapshot. */
    public Rights rights() {
        return names().rights();
    }

    /** The same at the latest commit, for work that takes no snapshot. */
    public Rights latestRights() {
        return session.identity().rights(node.metadata().catalog());
    }

    /** Whether what a user of that name did at that time is this user's, and not that of one dropped since. */
    public boolean isOwn(String user, Instant time) {
        CatalogObject own = node.metadata().catalog().get(session.identity().userId());
        return user.equals(own.name()) && !time.isBefore(own.creation().time());
    }

    /** Whether what a user of that name did at that time is in view. */
    public BiPredicate<String, Instant> visibleUsers() {
        boolean all = latestRights().seesAllUsers();
        return (user, time) -> all || isOwn(user, time);
    }

    /** Commits a change of the catalog. The work resolves its names again, where no other commit can come between. */
    public <T> T change(BiFunction<Change, Names, T> work) {
        execution.checkCancelled();
        return committing(() ->
                node.metadata().change(origin(), change -> work.apply(change, names(change.catalog()))));
    }

    /** Counts the time as execution. */
    public <T> T committing(Supplier<T> commit) {
        long start = System.nanoTime();
        try {
            return commit.get();
        } finally {
            tally().addExecution(System.nanoTime() - start);
        }
    }

    /** Commits the session's open transaction, if there is one, as COMMIT does and as DDL does first. */
    public void commitTransaction() {
        SessionTransaction transaction = session.transaction();
        if (transaction.open() != null) {
            committing(() -> transaction.inTurn(execution::checkCancelled, () -> {
                transaction.commit(origin());
                return true;
            }));
        }
    }

    /** An expression that draws from the supplier, while this statement runs. */
    public Expr drawFrom(LongSupplier values) {
        loans.add(SequenceDraws.lend(values));
        return loans.getLast().nextValue();
    }

    /** Whether functions such as SYSTEM$CANCEL_QUERY should act: not if the text is only being checked. */
    public boolean hasEffects() {
        return !describeOnly && !effectsForbidden;
    }

    public void forbidEffects() {
        effectsForbidden = true;
    }

    /** The next call of {@link #snapshot} takes a new one. */
    public void dropSnapshot() {
        if (snapshot != null) {
            snapshot.close();
            snapshot = null;
        }
    }

    @Override
    public void close() {
        loans.forEach(SequenceDraws.Loan::close);
        dropSnapshot();
    }
}
