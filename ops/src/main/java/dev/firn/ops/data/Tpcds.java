package dev.firn.ops.data;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The TPC-DS tables that the reporting queries read, from Trino's generator. */
public final class Tpcds {
    private static final List<Table> TABLES = List.of(
            Table.STORE_SALES,
            Table.STORE_RETURNS,
            Table.CATALOG_SALES,
            Table.WEB_SALES,
            Table.DATE_DIM,
            Table.TIME_DIM,
            Table.ITEM,
            Table.STORE,
            Table.PROMOTION,
            Table.WAREHOUSE,
            Table.SHIP_MODE,
            Table.CUSTOMER,
            Table.CUSTOMER_ADDRESS,
            Table.CUSTOMER_DEMOGRAPHICS,
            Table.HOUSEHOLD_DEMOGRAPHICS);

    private Tpcds() {}

    public static DataSet dataSet(Path folder, double scale) {
        String name = "tpcds_" + Tpch.plain(scale).replace('.', '_');
        List<CsvTable> tables = TABLES.stream()
                .map(table -> new CsvTable(
                        table.getName(),
                        Arrays.stream(table.getColumns()).map(Tpcds::definition).collect(Collectors.joining(", ")),
                        folder.resolve(name).resolve(table.getName() + ".csv"),
                        part -> lines(table, scale, part)))
                .toList();
        return new DataSet(name, tables, List.of());
    }

    private static Stream<String> lines(Table table, double scale, int part) {
        Session session = Session.getDefaultSession()
                .withScale(scale)
                .withTable(table)
                .withParallelism(CsvTable.PARTS)
                .withChunkNumber(part + 1);
        return StreamSupport.stream(Results.constructResults(table, session).spliterator(), false)
                .map(rows -> rows.getFirst().stream()
                        .map(cell -> Objects.requireNonNullElse(cell, ""))
                        .collect(Collectors.joining("|")));
    }

    private static String definition(Column column) {
        ColumnType type = column.getType();
        return column.getName() + " "
                + switch (type.getBase()) {
                    case IDENTIFIER -> "bigint";
                    case INTEGER -> "integer";
                    case DATE -> "date";
                    case TIME -> "time";
                    case CHAR, VARCHAR -> "varchar";
                    case DECIMAL ->
                        "decimal(" + type.getPrecision().orElseThrow() + ","
                                + type.getScale().orElseThrow() + ")";
                };
    }
}
