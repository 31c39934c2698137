package dev.firn.services.resolve;

import dev.firn.functions.expression.Expr;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.services.definition.Lineage;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.sequence.Counter;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's columns as the binder wants them, with what they hold when a statement gives no value. */
public final class Defaults {
    private Defaults() {}

    /** For reading. */
    public static List<RelationColumn> without(List<TableColumn> columns) {
        return columns.stream().map(column -> column(column, null)).toList();
    }

    static List<RelationColumn> with(StatementContext context, CatalogObject table) {
        return table.columns().stream()
                .map(column -> column(column, defaultOf(context, table, column)))
                .toList();
    }

    private static RelationColumn column(TableColumn column, @Nullable Expression defaultValue) {
        return new RelationColumn(column.id(), column.name(), column.type(), column.nullable(), defaultValue);
    }

    private static @Nullable Expression defaultOf(StatementContext context, CatalogObject table, TableColumn column) {
        String sequence = column.properties().get(PropertyNames.SEQUENCE);
        if (sequence != null) {
            CatalogObject drawn = Lineage.follow(context.snapshot().catalog(), table, Long.parseLong(sequence));
            return new Expression.Constant(nextValue(context, drawn), Position.START);
        } else if (Counter.isDefinedBy(column.properties())) {
            return new Expression.Constant(
                    draw(context, Counter.of(table.id(), column.id(), column.properties())), Position.START);
        }
        return written(context, column);
    }

    static @Nullable Expression written(StatementContext context, TableColumn column) {
        String text = column.properties().get(PropertyNames.DEFAULT);
        return text == null ? null : Parser.expression(text, context.storedParseOptions());
    }

    /** A dropped sequence fails only the statements that do draw from it. */
    static Expr nextValue(StatementContext context, CatalogObject sequence) {
        return sequence.isLive()
                ? draw(context, Counter.of(sequence.id(), 0, sequence.properties()))
                : context.drawFrom(() -> {
                    throw ObjectKind.SEQUENCE.notFound(sequence.name());
                });
    }

    private static Expr draw(StatementContext context, Counter counter) {
        return context.drawFrom(context.node().sequences().draws(counter));
    }
}
