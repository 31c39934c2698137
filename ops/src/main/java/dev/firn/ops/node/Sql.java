package dev.firn.ops.node;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One-line JDBC calls. */
public final class Sql {
    private Sql() {}

    public static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Every cell, with numbers other than floats as BigDecimal and anything else as text. */
    public static List<List<Object>> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int columns = result.getMetaData().getColumnCount();
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>(columns);
                for (int column = 1; column <= columns; column++) {
                    row.add(cell(result.getObject(column)));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private static Object cell(@Nullable Object value) {
        return switch (value) {
            case null -> "NULL";
            case Double _, BigDecimal _ -> value;
            case Number number -> new BigDecimal(number.toString());
            default -> value.toString();
        };
    }

    /** The first row's cells. */
    public static long[] numbers(Connection connection, String sql) throws SQLException {
        return rows(connection, sql).getFirst().stream()
                .mapToLong(cell -> ((Number) cell).longValue())
                .toArray();
    }

    public static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }
}
