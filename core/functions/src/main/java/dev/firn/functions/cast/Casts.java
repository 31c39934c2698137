package dev.firn.functions.cast;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.session.SessionSettings;
import java.util.List;

/** Converts expressions between types, under one statement's settings. */
public record Casts(SessionSettings settings) {
    /** What text is read as when it meets a number and is not a constant. */
    private static final DataType TEXT_AS_NUMBER = DataType.number(18, 5);

    /** CAST and {@code ::}. */
    public Expr explicit(Expr value, DataType type) {
        DataType from = value.type();
        if (from.equals(type)) {
            return value;
        } else if (from.kind() == TypeKind.NULL || (value instanceof Literal literal && literal.value() == null)) {
            return Calls.nullOf(type);
        }
        Expr converted = from.kind().isSemiStructured() || type.kind().isSemiStructured()
                ? VariantCasts.convert(value, type, this)
                : ScalarCasts.convert(value, type, settings);
        if (converted == null) {
            throw cannotConvert(from, type);
        }
        return converted;
    }

    /** TRY_CAST. */
    public Expr attempt(Expr value, DataType type) {
        TypeKind from = value.type().kind();
        if (from != TypeKind.VARCHAR && from != TypeKind.NULL && !value.type().equals(type)) {
            throw ErrorCode.INVALID_ARGUMENT_TYPES.error(
                    "Function TRY_CAST cannot be used with arguments of types " + value.type() + " and " + type);
        }
        Expr converted = explicit(value, type);
        boolean unchanged = converted.equals(Calls.retype(value, type));
        return unchanged ? converted : Calls.attempt(converted);
    }

    /** A conversion that the query did not ask for. */
    public Expr implicit(Expr value, DataType type) {
        if (!isImplicit(value.type().kind(), type.kind())) {
            throw cannotConvert(value.type(), type);
        }
        return explicit(value, type);
    }

    /** The conversion of a value that is stored in a column. */
    public Expr assignment(Expr value, DataType column) {
        TypeKind from = value.type().kind();
        if (!isImplicit(from, column.kind()) && !(from == TypeKind.VARCHAR && column.kind() == TypeKind.BINARY)) {
            throw ErrorCode.INVALID_ARGUMENT_TYPES.error("Expression type does not match column data type, expecting "
                    + column + " but got " + value.type());
        }
        return explicit(value, column);
    }

    public static boolean isImplicit(TypeKind from, TypeKind to) {
        return from == to
                || switch (from) {
                    case NULL -> true;
                    case VARIANT -> to != TypeKind.NULL;
                    case BINARY -> false;
                    case OBJECT, ARRAY -> to == TypeKind.VARIANT;
                    case BOOLEAN -> to == TypeKind.VARCHAR || to == TypeKind.VARIANT;
                    case TIME -> to == TypeKind.VARCHAR;
                    case NUMBER, FLOAT ->
                        isNumeric(to) || to == TypeKind.BOOLEAN || to == TypeKind.VARCHAR || to == TypeKind.VARIANT;
                    case VARCHAR -> isNumeric(to) || hasDate(to) || to == TypeKind.BOOLEAN || to == TypeKind.TIME;
                    case DATE -> hasDate(to) || to == TypeKind.VARCHAR;
                    case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                        hasDate(to) || to == TypeKind.VARCHAR || to == TypeKind.TIME;
                };
    }

    public static boolean isNumeric(TypeKind kind) {
        return kind == TypeKind.NUMBER || kind == TypeKind.FLOAT;
    }

    public static boolean hasDate(TypeKind kind) {
        return kind == TypeKind.DATE || kind.isTimestamp();
    }

    /** The type that the kind's bare name stands for. */
    public static DataType widest(TypeKind kind) {
        return switch (kind) {
            case NUMBER -> DataType.INTEGER;
            case VARCHAR -> DataType.VARCHAR;
            case BINARY -> DataType.BINARY;
            case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> DataType.temporal(kind, 9);
            default -> new DataType(kind, 0, 0);
        };
    }

    /** The NUMBER that a value becomes where any NUMBER will do. Constant text keeps all its digits. */
    public static DataType numberFor(Expr value) {
        if (value.type().kind() == TypeKind.VARCHAR && value instanceof Literal(Bytes text, DataType _)) {
            try {
                DataType type = Calls.number(text.toString().strip()).type();
                return type.kind() == TypeKind.NUMBER ? type : TEXT_AS_NUMBER;
            } catch (FirnException e) {
                // The conversion reports it, if a row ever needs the value.
                return TEXT_AS_NUMBER;
            }
        }
        return switch (value.type().kind()) {
            case NUMBER -> value.type();
            case NULL -> DataType.number(1, 0);
            default -> TEXT_AS_NUMBER;
        };
    }

    /** The type in which values meet, in a CASE, a list or a UNION. */
    public DataType commonType(List<Expr> values) {
        boolean anyNumber = false;
        for (Expr value : values) {
            anyNumber |= value.type().kind() == TypeKind.NUMBER;
        }
        DataType common = DataType.NULL;
        for (Expr value : values) {
            boolean readAsNumber = anyNumber && value.type().kind() == TypeKind.VARCHAR;
            common = commonType(common, readAsNumber ? numberFor(value) : value.type());
        }
        return common;
    }

    public DataType commonType(DataType left, DataType right) {
        if (left.kind() == right.kind()) {
            int scale = Math.max(left.scale(), right.scale());
            int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
            return left.kind() == TypeKind.NUMBER
                    ? DataType.number(Math.min(DataType.MAX_PRECISION, whole + scale), scale)
                    : new DataType(left.kind(), Math.max(left.precision(), right.precision()), scale);
        }
        DataType weaker = strength(left.kind()) < strength(right.kind()) ? left : right;
        DataType stronger = weaker.equals(left) ? right : left;
        if (weaker.kind() == TypeKind.NULL) {
            return stronger;
        } else if (!isImplicit(weaker.kind(), stronger.kind())
                || (hasDate(weaker.kind()) && !hasDate(stronger.kind()))) {
            throw cannotConvert(right, left);
        } else if (stronger.kind() == TypeKind.NUMBER) {
            return weaker.kind() == TypeKind.VARIANT ? DataType.FLOAT : commonType(stronger, TEXT_AS_NUMBER);
        }
        return widest(stronger.kind());
    }

    /** Of two kinds that meet, the weaker is converted to the stronger. */
    private static int strength(TypeKind kind) {
        return switch (kind) {
            case NULL -> 0;
            case OBJECT, ARRAY -> 1;
            case VARIANT -> 2;
            case VARCHAR -> 3;
            case NUMBER -> 4;
            case FLOAT -> 5;
            case BOOLEAN -> 6;
            case DATE -> 7;
            case TIMESTAMP_NTZ -> 8;
            case TIMESTAMP_LTZ -> 9;
            case TIMESTAMP_TZ -> 10;
            case TIME, BINARY -> 11;
        };
    }

    /** The values, converted to their common type. */
    public List<Expr> unify(List<Expr> values) {
        DataType common = commonType(values);
        return values.stream().map(value -> explicit(value, common)).toList();
    }

    /** A comparison that leaves a column bare wherever it can convert a constant instead. */
    public Expr compare(Comparison operator, Expr left, Expr right) {
        return new Comparisons(this).compare(operator, left, right);
    }

    public Expr notDistinct(Expr left, Expr right) {
        List<Expr> operands = comparable(left, right);
        return Calls.fold(new Expr.NotDistinct(operands.get(0), operands.get(1)));
    }

    /** The two operands in a form in which their bits compare as their values do. */
    public List<Expr> comparable(Expr left, Expr right) {
        return new Comparisons(this).operands(left, right);
    }

    /** {@code value IN (candidates)}, with SQL's rules for NULL. */
    public Expr in(Expr value, List<Expr> candidates) {
        return new Comparisons(this).in(value, candidates);
    }

    /** A value whose bits are equal, and ordered, as SQL compares the original. Most values are their own. */
    public Expr groupingKey(Expr value) {
        if (value.type().kind() == TypeKind.TIMESTAMP_TZ) {
            return explicit(
                    value,
                    DataType.temporal(TypeKind.TIMESTAMP_LTZ, value.type().scale()));
        }
        return value.type().kind().isSemiStructured() ? VariantCasts.comparisonKey(value) : value;
    }

    private static FirnException cannotConvert(DataType from, DataType to) {
        return ErrorCode.INVALID_ARGUMENT_TYPES.error("Can not convert a value of type " + from + " to " + to);
    }
}
