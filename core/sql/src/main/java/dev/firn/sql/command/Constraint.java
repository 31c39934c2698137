package dev.firn.sql.command;

import dev.firn.sql.syntax.QualifiedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key, declared with its column or apart from it.
 *
 * @param parent the table that a foreign key refers to
 * @param parentColumns none for that table's primary key
 */
public record Constraint(
        @Nullable String name,
        Kind kind,
        List<String> columns,
        @Nullable QualifiedName parent,
        List<String> parentColumns) {
    /** The kinds of key. */
    public enum Kind {
        PRIMARY,
        UNIQUE,
        FOREIGN;

        /** As SQL spells it. */
        public String words() {
            return this == UNIQUE ? name() : name() + " KEY";
        }
    }
}
