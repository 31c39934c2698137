package dev.firn.sql.bind.scope;

import dev.firn.sql.catalog.Resolver;
import dev.firn.sql.syntax.QualifiedName;
import org.jspecify.annotations.Nullable;

/**
 * What a query sees around it.
 *
 * @param commonTables the innermost WITH table, which links to the others
 * @param outer the enclosing query, for a subquery
 */
public record Environment(
        BindContext context,
        Resolver resolver,
        @Nullable CommonTable commonTables,
        @Nullable Correlation outer) {
    /** Where the body of a view or function is bound: nothing of the calling statement is in view. */
    public Environment isolated(Resolver own) {
        return new Environment(context, own, null, null);
    }

    public Environment with(CommonTable table) {
        return new Environment(context, resolver, table, outer);
    }

    public Environment inside(Correlation correlation) {
        return new Environment(context, resolver, commonTables, correlation);
    }

    public @Nullable CommonTable commonTable(QualifiedName name) {
        CommonTable table = name.isSimple() ? commonTables : null;
        while (table != null && !table.name().equals(name.last())) {
            table = table.previous();
        }
        return table;
    }
}
