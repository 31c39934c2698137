package dev.firn.sql.catalog;

import dev.firn.columnar.type.DataType;
import dev.firn.sql.syntax.Expression;
import org.jspecify.annotations.Nullable;

/** {@code field} is the column's id within its table. */
public record RelationColumn(
        int field,
        String name,
        DataType type,
        boolean nullable,
        @Nullable Expression defaultValue) {}
