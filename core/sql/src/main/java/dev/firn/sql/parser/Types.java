package dev.firn.sql.parser;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.sql.grammar.SqlParser.DataTypeContext;
import dev.firn.sql.syntax.Position;
import java.util.List;

/** Reads type names and their synonyms. */
final class Types {
    private static final int MAX_TEXT_LENGTH = 134_217_728;
    private static final int MAX_TIME_SCALE = 9;

    private Types() {}

    static DataType read(DataTypeContext tree, ParseOptions options) {
        Position position = ParseTrees.position(tree);
        String name = ParseTrees.keyword(tree.start);
        if (tree.zoned != null || tree.unzoned != null) {
            name += tree.unzoned != null ? "_NTZ" : tree.local != null ? "_LTZ" : "_TZ";
        } else if (tree.getChildCount() > 1 && tree.getChild(1).getText().equalsIgnoreCase("VARYING")) {
            name = name.contains("CHAR") ? "VARCHAR" : name + " VARYING";
        }
        DataType type = named(name, options, position);
        List<Integer> sizes = Readers.each(tree.INTEGER(), size -> Literals.smallInteger(size.getText(), position));
        if (sizes.isEmpty()) {
            return type;
        }
        int size = sizes.getFirst();
        if (type.kind() == TypeKind.NUMBER) {
            int precision = within(size, 1, DataType.MAX_PRECISION, "number precision", position);
            int scale = sizes.size() == 1 ? 0 : sizes.getLast();
            int maxScale = Math.min(precision, DataType.MAX_PRECISION - 1);
            return DataType.number(precision, within(scale, 0, maxScale, "number scale", position));
        }
        within(sizes.size(), 1, 1, "number of sizes for " + name, position);
        return switch (type.kind()) {
            case VARCHAR -> DataType.varchar(within(size, 1, MAX_TEXT_LENGTH, "character length", position));
            case BINARY -> DataType.binary(within(size, 1, MAX_TEXT_LENGTH / 2, "binary length", position));
            case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                DataType.temporal(type.kind(), within(size, 0, MAX_TIME_SCALE, "time precision", position));
            case FLOAT -> type;
            default -> throw position.error(ErrorCode.SYNTAX, "The type " + name + " takes no size.");
        };
    }

    static DataType named(String name, ParseOptions options, Position position) {
        return switch (name) {
            case "NUMBER", "DECIMAL", "DEC", "NUMERIC", "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "BYTEINT" ->
                DataType.INTEGER;
            case "FLOAT", "FLOAT4", "FLOAT8", "DOUBLE", "REAL" -> DataType.FLOAT;
            case "VARCHAR", "STRING", "TEXT", "NVARCHAR", "NVARCHAR2", "VARCHAR2" -> DataType.VARCHAR;
            case "CHAR", "CHARACTER", "NCHAR" -> DataType.varchar(1);
            case "BINARY", "VARBINARY" -> DataType.BINARY;
            case "BOOLEAN" -> DataType.BOOLEAN;
            case "DATE" -> DataType.DATE;
            case "TIME" -> DataType.TIME;
            case "TIMESTAMP" -> DataType.temporal(options.timestampKind(), MAX_TIME_SCALE);
            case "TIMESTAMP_NTZ", "TIMESTAMPNTZ", "DATETIME" -> DataType.TIMESTAMP_NTZ;
            case "TIMESTAMP_LTZ", "TIMESTAMPLTZ" -> DataType.TIMESTAMP_LTZ;
            case "TIMESTAMP_TZ", "TIMESTAMPTZ" -> DataType.TIMESTAMP_TZ;
            case "VARIANT" -> DataType.VARIANT;
            case "OBJECT" -> DataType.OBJECT;
            case "ARRAY" -> DataType.ARRAY;
            default -> throw position.error(ErrorCode.UNSUPPORTED, "Unsupported data type '" + name + "'.");
        };
    }

    private static int within(int value, int min, int max, String what, Position position) {
        if (value < min || value > max) {
            throw position.error(
                    ErrorCode.INVALID_VALUE,
                    "Invalid " + what + ": " + value + ". Must be between " + min + " and " + max + ".");
        }
        return value;
    }
}
