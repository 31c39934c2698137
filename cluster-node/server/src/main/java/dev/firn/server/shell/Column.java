package dev.firn.server.shell;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of a result, with its type as the driver names it. */
record Column(int index, String name, String type) {
    static List<Column> of(ResultSet rows) throws SQLException {
        ResultSetMetaData metadata = rows.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (int index = 1; index <= metadata.getColumnCount(); index++) {
            columns.add(new Column(index, metadata.getColumnName(index), metadata.getColumnTypeName(index)));
        }
        return columns;
    }

    boolean isNumeric() {
        return type.equals("NUMBER") || type.equals("DOUBLE");
    }

    boolean isSemiStructured() {
        return type.equals("VARIANT") || type.equals("OBJECT") || type.equals("ARRAY");
    }

    @Nullable
    String text(ResultSet rows) throws SQLException {
        if (type.equals("NUMBER")) {
            BigDecimal number = rows.getBigDecimal(index);
            return number == null ? null : number.toPlainString();
        }
        return rows.getString(index);
    }
}
