package dev.firn.functions.signature;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.session.Setting;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a signature, in the notation of {@link SqlFunction}.
 *
 * @param typeName empty when any type will do
 * @param type what an argument of another kind is converted to
 */
record Formal(
        String typeName,
        @Nullable DataType type,
        @Nullable Expr fallback,
        boolean optional,
        boolean repeated,
        @Nullable Setting setting) {
    static final int IMPOSSIBLE = 1_000_000;

    private static final Pattern SYNTAX =
            Pattern.compile("(?:[a-z][a-z_0-9]* ?)?([A-Z_]*)(\\?)?(\\.\\.\\.)?(?: ?= (.+))?", Pattern.DOTALL);

    static Formal parse(String text) {
        if (text.startsWith("@")) {
            return new Formal("", null, null, true, false, Setting.valueOf(text.substring(1)));
        }
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("Malformed parameter: " + text);
        }
        String typeName = parts.group(1).equals("ANY") ? "" : parts.group(1);
        Expr fallback = parts.group(4) == null ? null : literal(parts.group(4));
        return new Formal(
                typeName,
                typeName.isEmpty() ? null : typeNamed(typeName),
                fallback,
                fallback != null || parts.group(2) != null,
                parts.group(3) != null,
                null);
    }

    private static Expr literal(String text) {
        return switch (text) {
            case "NULL" -> Calls.nullOf(DataType.NULL);
            case "TRUE" -> Expr.TRUE;
            case "FALSE" -> Expr.FALSE;
            default -> text.startsWith("'") ? Calls.text(text.substring(1, text.length() - 1)) : Calls.number(text);
        };
    }

    static DataType typeNamed(String name) {
        int open = name.indexOf('(');
        if (open > 0) {
            String[] sizes = name.substring(open + 1, name.length() - 1).split(", ?", -1);
            int scale = sizes.length > 1 ? Integer.parseInt(sizes[1]) : 0;
            return new DataType(TypeKind.valueOf(name.substring(0, open)), Integer.parseInt(sizes[0]), scale);
        }
        return switch (name) {
            case "INTEGER", "NUMBER" -> DataType.INTEGER;
            case "ELEMENT" -> DataType.VARIANT;
            case "PART" -> DataType.VARCHAR;
            case "TIMESTAMP" -> DataType.TIMESTAMP_NTZ;
            default -> Casts.widest(TypeKind.valueOf(name));
        };
    }

    /** How far an argument is from what this parameter wants. */
    int cost(DataType given) {
        if (type == null || typeName.equals("ELEMENT")) {
            return 1;
        }
        TypeKind from = given.kind();
        TypeKind to = type.kind();
        if (from == to || (typeName.equals("TIMESTAMP") && from.isTimestamp())) {
            return 0;
        } else if (!Casts.isImplicit(from, to)) {
            return IMPOSSIBLE;
        } else if (from == TypeKind.NUMBER && to == TypeKind.FLOAT) {
            return 2;
        }
        return switch (to) {
            case VARCHAR -> 4;
            case FLOAT -> 5;
            case TIMESTAMP_NTZ, VARIANT -> 6;
            default -> 7;
        };
    }

    Expr convert(Expr argument, Casts casts) {
        TypeKind kind = argument.type().kind();
        if (type == null || (kind == type.kind() && !typeName.equals("INTEGER"))) {
            return argument;
        }
        return switch (typeName) {
            case "ELEMENT" -> casts.explicit(argument, type);
            case "NUMBER" -> casts.implicit(argument, Casts.numberFor(argument));
            case "TIMESTAMP" -> kind.isTimestamp() ? argument : casts.implicit(argument, type);
            case "INTEGER" ->
                kind == TypeKind.NUMBER && argument.type().scale() == 0 ? argument : casts.implicit(argument, type);
            default -> casts.implicit(argument, type);
        };
    }
}
