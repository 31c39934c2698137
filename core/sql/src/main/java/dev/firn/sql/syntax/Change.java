package dev.firn.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes the rows of one table. */
public sealed interface Change extends Statement {
    QualifiedName table();

    /** No {@code columns} means all of them. */
    record Insert(QualifiedName table, boolean overwrite, List<QualifiedName> columns, Query query) implements Change {}

    record Update(
            QualifiedName table,
            @Nullable String alias,
            List<Assignment> assignments,
            @Nullable From from,
            @Nullable Expression where)
            implements Change {}

    record Delete(
            QualifiedName table,
            @Nullable String alias,
            @Nullable From using,
            @Nullable Expression where) implements Change {}

    record Merge(QualifiedName table, @Nullable String alias, From source, Expression on, List<MergeClause> clauses)
            implements Change {}

    record Assignment(QualifiedName column, Expression value) {}

    /** An UPDATE or INSERT with no {@code values} takes them all from the source, by name. */
    record MergeClause(
            Action action,
            @Nullable Expression condition,
            List<QualifiedName> columns,
            List<Expression> values,
            Position position) {}

    /** What happens to a row. */
    enum Action {
        INSERT,
        UPDATE,
        DELETE
    }
}
