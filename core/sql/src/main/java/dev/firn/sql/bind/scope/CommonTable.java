package dev.firn.sql.bind.scope;

import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that WITH defines. */
public final class CommonTable {
    private final String name;
    private final int id;
    private final Rows definition;
    private final @Nullable CommonTable previous;
    private int uses;

    public CommonTable(String name, Rows definition, Environment environment) {
        this.name = name;
        this.id = environment.context().newId();
        this.definition = definition;
        this.previous = environment.commonTables();
    }

    public String name() {
        return name;
    }

    public int id() {
        return id;
    }

    public int uses() {
        return uses;
    }

    public @Nullable CommonTable previous() {
        return previous;
    }

    public Rows scan(BindContext context) {
        uses++;
        List<Column> columns = context.newColumns(definition.columns());
        return definition.over(new Plan.SharedScan(id, columns)).qualified(List.of(name));
    }

    /** The plan, with this table's definition around it if anything reads it. */
    public Plan around(Plan body) {
        return uses == 0 ? body : new Plan.With(id, definition.plan(), body);
    }
}
