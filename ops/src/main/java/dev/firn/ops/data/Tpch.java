package dev.firn.ops.data;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** TPC-H's tables and queries, from Trino's generator. */
public final class Tpch {
    public static final int QUERIES = 22;

    private Tpch() {}

    public static DataSet dataSet(Path folder, double scale) {
        String name = "tpch_" + plain(scale).replace('.', '_');
        List<CsvTable> tables = TpchTable.getTables().stream()
                .map(table -> new CsvTable(
                        table.getTableName(),
                        table.getColumns().stream().map(Tpch::definition).collect(Collectors.joining(", ")),
                        folder.resolve(name).resolve(table.getTableName() + ".csv"),
                        part -> lines(table, scale, part)))
                .toList();
        return new DataSet(name, tables, List.of());
    }

    private static Stream<String> lines(TpchTable<?> table, double scale, int part) {
        return StreamSupport.stream(
                        table.createGenerator(scale, part + 1, CsvTable.PARTS).spliterator(), false)
                .map(TpchEntity::toLine)
                .map(line -> line.substring(0, line.length() - "|".length()));
    }

    private static String definition(TpchColumn<?> column) {
        String type = switch (column.getType().getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "integer";
            case DOUBLE -> "decimal(15,2)";
            case DATE -> "date";
            case VARCHAR -> "varchar";
        };
        return column.getColumnName() + " " + type + " not null";
    }

    /** One statement that both Firn and DuckDB accept. */
    public static String query(int number, double scale) throws IOException {
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            return new String(Objects.requireNonNull(text).readAllBytes(), StandardCharsets.UTF_8)
                    .replaceAll("--.*\n", "")
                    .replaceAll("(?i)interval '(\\d+)' (\\w+)", "INTERVAL '$1 $2'")
                    .replaceAll("decimal '([\\d.]+)'", "$1")
                    .replaceAll("date\\(('[\\d-]+')\\)", "DATE $1")
                    .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
                    // The specification scales Query 11's fraction with the data.
                    .replace("* 0.0001", "* " + plain(Math.round(1e6 / scale) / 1e10))
                    .replace(";", "");
        }
    }

    static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
