package dev.firn.sql.catalog;

import dev.firn.columnar.type.DataType;
import dev.firn.sql.syntax.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function made by CREATE FUNCTION.
 *
 * @param results the columns of a table function, or the one result of a scalar function
 * @param resolver resolves the body's names
 */
public record UserFunction(
        List<Field> parameters, boolean returnsTable, List<Field> results, Expression body, Resolver resolver) {
    /** A parameter or result. Only a parameter can have a default. */
    public record Field(
            String name, DataType type, @Nullable Expression defaultValue) {}
}
