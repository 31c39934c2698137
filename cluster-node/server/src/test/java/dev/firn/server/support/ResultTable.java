package dev.firn.server.support;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A result set as text, spelled as docs/contributing.md describes. */
public record ResultTable(List<String> names, List<String> types, List<List<String>> rows) {
    private static final Pattern CLOCK_TIME = Pattern.compile("(\\d\\d:\\d\\d:\\d\\d)(\\.\\d+)?");
    private static final Pattern JSON_SPACE = Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|\\s+");

    public static ResultTable read(ResultSet result) throws SQLException {
        ResultSetMetaData metadata = result.getMetaData();
        ResultTable table = new ResultTable(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int column = 1; column <= metadata.getColumnCount(); column++) {
            table.names.add(metadata.getColumnName(column));
            table.types.add(type(metadata, column));
        }
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (int column = 1; column <= table.types.size(); column++) {
                row.add(cell(result, column, table.types.get(column - 1)));
            }
            table.rows.add(row);
        }
        return table;
    }

    public List<String> lines() {
        return rows.stream().map(row -> String.join(" | ", row)).toList();
    }

    private static String type(ResultSetMetaData metadata, int column) throws SQLException {
        String name = metadata.getColumnTypeName(column);
        int scale = metadata.getScale(column);
        return switch (name) {
            case "NUMBER" -> "NUMBER(" + metadata.getPrecision(column) + "," + scale + ")";
            case "VARCHAR", "BINARY" -> name + "(" + metadata.getPrecision(column) + ")";
            case "DOUBLE" -> "FLOAT";
            case "TIME" -> "TIME(" + scale + ")";
            case "TIMESTAMPNTZ", "TIMESTAMPLTZ", "TIMESTAMPTZ" -> name.replace("STAMP", "STAMP_") + "(" + scale + ")";
            default -> name;
        };
    }

    private static String cell(ResultSet result, int column, String type) throws SQLException {
        String text = result.getString(column);
        if (text == null) {
            return "NULL";
        }
        return switch (type.split("\\(", 2)[0]) {
            case "NUMBER" -> result.getBigDecimal(column).toPlainString();
            case "FLOAT" -> Double.toString(result.getDouble(column)).replace("Infinity", "inf");
            case "BOOLEAN" -> Boolean.toString(result.getBoolean(column));
            case "VARIANT", "OBJECT", "ARRAY" -> JSON_SPACE.matcher(text).replaceAll("$1");
            case "TIME", "TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ" ->
                withFraction(text, result.getTimestamp(column).getNanos());
            default -> escape(text);
        };
    }

    private static String withFraction(String text, int nanos) {
        String fraction = ".%09d".formatted(nanos).replaceFirst("\\.?0*$", "");
        return CLOCK_TIME.matcher(text).replaceFirst("$1" + fraction).replaceFirst(" Z$", " +0000");
    }

    private static String escape(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && text.charAt(start) == ' ') {
            start++;
        }
        while (end > start && text.charAt(end - 1) == ' ') {
            end--;
        }
        String visible = "␣".repeat(start) + text.substring(start, end) + "␣".repeat(text.length() - end);
        return text.isEmpty()
                ? "(empty)"
                : visible.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
    }
}
