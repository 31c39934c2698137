package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.position;
import static dev.firn.sql.parser.Readers.each;

import dev.firn.sql.grammar.SqlParser.AssignmentsContext;
import dev.firn.sql.grammar.SqlParser.ChangeContext;
import dev.firn.sql.grammar.SqlParser.DeleteContext;
import dev.firn.sql.grammar.SqlParser.InsertContext;
import dev.firn.sql.grammar.SqlParser.MergeClauseContext;
import dev.firn.sql.grammar.SqlParser.MergeContext;
import dev.firn.sql.grammar.SqlParser.NameContext;
import dev.firn.sql.grammar.SqlParser.TableAliasContext;
import dev.firn.sql.grammar.SqlParser.UpdateContext;
import dev.firn.sql.syntax.Change;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads INSERT, UPDATE, DELETE and MERGE. */
final class ChangeReader {
    private final Readers readers;
    private final Names names;
    private final ExpressionReader expressions;

    ChangeReader(Readers readers) {
        this.readers = readers;
        this.names = readers.names();
        this.expressions = readers.expressions();
    }

    Change change(ChangeContext tree) {
        return switch (tree.getChild(0)) {
            case InsertContext insert ->
                new Change.Insert(
                        names.object(insert.objectName()),
                        insert.overwrite != null,
                        insert.nameList() == null
                                ? List.of()
                                : each(insert.nameList().name(), this::column),
                        readers.queries().query(insert.query()));
            case UpdateContext update ->
                new Change.Update(
                        names.object(update.objectName()),
                        alias(update.tableAlias()),
                        assignments(update.assignments()),
                        readers.from().optional(update.relations()),
                        expressions.optional(update.expression()));
            case DeleteContext delete ->
                new Change.Delete(
                        names.object(delete.objectName()),
                        alias(delete.tableAlias()),
                        readers.from().optional(delete.relations()),
                        expressions.optional(delete.expression()));
            default -> merge(tree.merge());
        };
    }

    private Change merge(MergeContext tree) {
        return new Change.Merge(
                names.object(tree.objectName()),
                alias(tree.tableAlias()),
                readers.from().joins(List.of(tree.relation())),
                expressions.expression(tree.expression()),
                each(tree.mergeClause(), this::clause));
    }

    private Change.MergeClause clause(MergeClauseContext tree) {
        Expression condition = expressions.optional(tree.expression());
        if (tree.unmatched != null) {
            List<Expression> values = tree.valuesRow() == null
                    ? List.of()
                    : expressions.expressions(tree.valuesRow().expression());
            return new Change.MergeClause(
                    Change.Action.INSERT, condition, each(tree.columns, names::qualified), values, position(tree));
        }
        List<Change.Assignment> assignments = tree.assignments() == null ? List.of() : assignments(tree.assignments());
        return new Change.MergeClause(
                tree.remove == null ? Change.Action.UPDATE : Change.Action.DELETE,
                condition,
                each(assignments, Change.Assignment::column),
                each(assignments, Change.Assignment::value),
                position(tree));
    }

    private List<Change.Assignment> assignments(AssignmentsContext tree) {
        return each(
                tree.assignment(),
                assignment -> new Change.Assignment(
                        names.qualified(assignment.qualifiedName()), expressions.expression(assignment.expression())));
    }

    private QualifiedName column(NameContext tree) {
        return new QualifiedName(List.of(names.name(tree)), position(tree));
    }

    private @Nullable String alias(@Nullable TableAliasContext tree) {
        return tree == null ? null : names.name(tree);
    }
}
