package dev.firn.services.dml;

import dev.firn.columnar.partition.TableDelta;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.query.QueryRunner;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.result.Report;
import dev.firn.services.result.Status;
import dev.firn.services.result.StoredRows;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.bind.Binder;
import dev.firn.sql.bind.BoundChange;
import dev.firn.sql.command.Truncate;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.Query;
import dev.firn.warehouse.fragment.Output;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** INSERT, UPDATE, DELETE, MERGE and TRUNCATE. */
public final class RowChanges {
    private static final String INSERTED = "number of rows inserted";
    private static final String UPDATED = "number of rows updated";
    private static final String DELETED = "number of rows deleted";

    private static final int FEW_ROWS = 1000;

    private RowChanges() {}

    public static Outcome run(StatementContext context, Change change, StatementKind kind) {
        boolean locks = !(change instanceof Change.Insert insert) || insert.overwrite();
        ChangeWriter.Outcome written = Writing.run(
                context, change.table(), privileges(change), locks, writing -> write(context, writing, change));
        return counts(change).outcome(kind, List.of(written));
    }

    /** A statement that can test the target's rows also needs SELECT, since its counts and errors tell of them. */
    private static Set<Privilege> privileges(Change change) {
        return switch (change) {
            case Change.Insert insert ->
                insert.overwrite() ? EnumSet.of(Privilege.INSERT, Privilege.DELETE) : Set.of(Privilege.INSERT);
            case Change.Update _ -> EnumSet.of(Privilege.SELECT, Privilege.UPDATE);
            case Change.Delete delete ->
                delete.where() == null && delete.using() == null
                        ? Set.of(Privilege.DELETE)
                        : EnumSet.of(Privilege.SELECT, Privilege.DELETE);
            case Change.Merge merge -> {
                Set<Privilege> needed = EnumSet.of(Privilege.SELECT);
                merge.clauses()
                        .forEach(clause ->
                                needed.add(Privilege.valueOf(clause.action().name())));
                yield needed;
            }
        };
    }

    private static ChangeWriter.Outcome write(StatementContext context, Writing writing, Change change) {
        StatementResolver resolver = new StatementResolver(context);
        BoundChange bound = resolver.binder().change(change);
        if (change instanceof Change.Insert insert) {
            if (writing.commitsAtOnce() && addsFewRows(insert, bound.plan())) {
                QueryRunner runner = resolver.runner();
                StoredRows rows = runner.rowsToWrite(bound.plan());
                writing.insertAtCommit(runner.warehouse().id(), rows);
                return new ChangeWriter.Outcome(
                        new TableDelta(List.of(), List.of(), Map.of()), rows.rowCount(), 0, 0, 0);
            }
            ChangeWriter.Outcome written = resolver.runner().write(bound.plan(), writing.output());
            writing.add(
                    insert.overwrite() ? TableWrite.overwrite(written.delta()) : TableWrite.insert(written.delta()));
            return written;
        }
        Output output = new Output.Change(
                writing.output(), bound.table().source(), bound.updatedFields(), bound.failOnDuplicates());
        ChangeWriter.Outcome written = resolver.runner().write(bound.plan(), output);
        writing.add(TableWrite.change(
                written.delta(), new RowCounts(written.inserted(), written.updated(), written.deleted())));
        return written;
    }

    private static boolean addsFewRows(Change.Insert insert, Plan plan) {
        return !insert.overwrite()
                && insert.query() instanceof Query.Values
                && !Plans.anyNode(
                        plan,
                        operator -> operator instanceof Plan.Values values
                                && values.rows().size() > FEW_ROWS);
    }

    public static Outcome describe(StatementContext context, Change change, StatementKind kind) {
        Binder binder = new StatementResolver(context).binder();
        binder.change(change);
        boolean takesBatches =
                change instanceof Change.Insert insert && !insert.overwrite() && insert.query() instanceof Query.Values;
        return new Outcome.Description(
                kind, counts(change).columns(), binder.parameters().size(), takesBatches);
    }

    public static Outcome truncate(StatementContext context, Truncate truncate) {
        if (truncate.ifExists()
                && context.names().find(ObjectKind.TABLE, truncate.table()).isEmpty()) {
            return Status.done(StatementKind.DDL);
        }
        return Writing.run(context, truncate.table(), Set.of(Privilege.TRUNCATE), true, writing -> {
            writing.add(TableWrite.truncate());
            return Status.done(StatementKind.DDL);
        });
    }

    private static Report<ChangeWriter.Outcome> counts(Change change) {
        Report<ChangeWriter.Outcome> report = new Report<>();
        return switch (change) {
            case Change.Insert _ -> report.number(INSERTED, ChangeWriter.Outcome::inserted);
            case Change.Delete _ -> report.number(DELETED, ChangeWriter.Outcome::deleted);
            case Change.Update _ ->
                report.number(UPDATED, ChangeWriter.Outcome::updated)
                        .number("number of multi-joined rows updated", ChangeWriter.Outcome::multiJoined);
            case Change.Merge merge -> {
                merge.clauses().stream()
                        .map(Change.MergeClause::action)
                        .distinct()
                        .sorted()
                        .forEach(action -> {
                            switch (action) {
                                case INSERT -> report.number(INSERTED, ChangeWriter.Outcome::inserted);
                                case UPDATE -> report.number(UPDATED, ChangeWriter.Outcome::updated);
                                case DELETE -> report.number(DELETED, ChangeWriter.Outcome::deleted);
                            }
                        });
                yield report;
            }
        };
    }
}
