package dev.firn.sql.command;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.sql.syntax.Position;
import java.util.List;

/** {@code NAME = value}, {@code NAME = (value, ...)} or {@code NAME = (options)}. A bare word is in upper case. */
public record Option(String name, List<String> values, List<Option> nested, Position position) {
    public static Option of(String name, String value, Position position) {
        return new Option(name, List.of(value), List.of(), position);
    }

    public String value() {
        if (values.size() != 1) {
            throw position.error(ErrorCode.INVALID_VALUE, name + " takes one value.");
        }
        return values.getFirst();
    }

    public boolean flag() {
        if (!value().equalsIgnoreCase("TRUE") && !value().equalsIgnoreCase("FALSE")) {
            throw position.error(ErrorCode.INVALID_VALUE, name + " must be TRUE or FALSE.");
        }
        return Boolean.parseBoolean(value());
    }

    public long number() {
        try {
            return Long.parseLong(value());
        } catch (NumberFormatException _) {
            throw position.error(ErrorCode.INVALID_VALUE, name + " must be a whole number of at most 64 bits.");
        }
    }

    /** The error for an option that the command does not take. */
    public FirnException unsupported() {
        return position.unsupported("option " + name);
    }
}
