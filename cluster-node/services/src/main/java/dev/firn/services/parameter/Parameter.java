package dev.firn.services.parameter;

import dev.firn.columnar.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * A setting that SQL can change. Values are held as text in one spelling.
 *
 * @param spelling gives that spelling for a value, and throws {@link IllegalArgumentException} for an invalid one
 */
public record Parameter(String name, Scope scope, Type type, String defaultValue, UnaryOperator<String> spelling) {
    /** Where a parameter can be set, apart from the account. */
    public enum Scope {
        ACCOUNT_ONLY,
        SESSION,
        /** On a database, schema or table. */
        OBJECT
    }

    /** What clients receive a value as. */
    public enum Type {
        BOOLEAN,
        NUMBER,
        STRING
    }

    static Parameter flag(String name, boolean defaultValue) {
        return new Parameter(name, Scope.SESSION, Type.BOOLEAN, Boolean.toString(defaultValue), value -> {
            String lower = value.toLowerCase(Locale.ROOT);
            require(lower.equals("true") || lower.equals("false"), "it must be TRUE or FALSE");
            return lower;
        });
    }

    static Parameter number(String name, long defaultValue, long min, long max) {
        return new Parameter(name, Scope.SESSION, Type.NUMBER, Long.toString(defaultValue), value -> {
            String range = "it must be from " + min + " to " + max;
            require(value.matches("-?[0-9]{1,18}"), range);
            long number = Long.parseLong(value);
            require(number >= min && number <= max, range);
            return Long.toString(number);
        });
    }

    static Parameter choice(String name, String defaultValue, String... choices) {
        return text(name, defaultValue, value -> {
            String upper = value.toUpperCase(Locale.ROOT);
            require(List.of(choices).contains(upper), "it must be one of " + String.join(", ", choices));
            return upper;
        });
    }

    static Parameter text(String name, String defaultValue, UnaryOperator<String> spelling) {
        return new Parameter(name, Scope.SESSION, Type.STRING, defaultValue, spelling);
    }

    static void require(boolean valid, String reason) {
        if (!valid) {
            throw new IllegalArgumentException(reason);
        }
    }

    Parameter in(Scope newScope) {
        return new Parameter(name, newScope, type, defaultValue, spelling);
    }

    /** The value as it is stored, or the user's error. */
    public String validate(String value) {
        try {
            return spelling.apply(value);
        } catch (IllegalArgumentException e) {
            throw ErrorCode.INVALID_VALUE.error(
                    "SQL compilation error:\ninvalid value [%s] for parameter '%s': %s."
                            .formatted(value, name, e.getMessage()),
                    e);
        }
    }

    Object typed(String value) {
        return switch (type) {
            case BOOLEAN -> Boolean.valueOf(value);
            case NUMBER -> Long.valueOf(value);
            case STRING -> value;
        };
    }
}
