package dev.firn.sql.bind.scope;

import dev.firn.functions.expression.Expr;
import java.util.List;

/**
 * A named value that expressions can use.
 *
 * @param qualifier the alias or full name of its relation
 * @param hidden whether it needs its qualifier, as do the two sides of a USING column
 * @param table the table that the value comes from unchanged, if any
 */
public record Field(
        String name, Expr value, List<String> qualifier, boolean hidden, boolean nullable, List<String> table) {
    public static Field of(String name, Expr value) {
        return new Field(name, value, List.of(), false, true, List.of());
    }

    public Field named(String newName) {
        return new Field(newName, value, qualifier, hidden, nullable, table);
    }

    public Field withValue(Expr newValue) {
        return new Field(name, newValue, qualifier, hidden, nullable, table);
    }

    public Field qualified(List<String> newQualifier) {
        return new Field(name, value, newQualifier, false, nullable, table);
    }

    public Field hide() {
        return new Field(name, value, qualifier, true, nullable, table);
    }

    public Field orNull() {
        return new Field(name, value, qualifier, hidden, true, table);
    }

    /** Whether a name with that qualifier, which may be empty, can mean this field. */
    public boolean answersTo(List<String> written) {
        int skipped = qualifier.size() - written.size();
        return written.isEmpty()
                ? !hidden
                : skipped >= 0 && qualifier.subList(skipped, qualifier.size()).equals(written);
    }
}
