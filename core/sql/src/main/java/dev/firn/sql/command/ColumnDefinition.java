package dev.firn.sql.command;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.sql.syntax.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column or a function's parameter, as declared.
 *
 * @param type null where a query gives it
 * @param defaultText the default, as it was written
 * @param identity START and INCREMENT for an AUTOINCREMENT column; otherwise null
 */
public record ColumnDefinition(
        String name,
        @Nullable DataType type,
        boolean nullable,
        @Nullable String defaultText,
        @Nullable List<Option> identity,
        @Nullable String comment,
        Position position) {
    public DataType requiredType() {
        if (type == null) {
            throw position.error(ErrorCode.SYNTAX, "Column '" + name + "' needs a type.");
        }
        return type;
    }

    public ColumnDefinition withType(DataType newType) {
        return new ColumnDefinition(name, newType, nullable, defaultText, identity, comment, position);
    }
}
