package dev.firn.ops.data;

import java.util.List;

/**
 * Tables that belong together.
 *
 * @param name says the size too, and serves as a database's name
 * @param derivations statements that build more tables from those loaded
 */
public record DataSet(String name, List<CsvTable> tables, List<String> derivations) {
    public CsvTable table(String tableName) {
        return tables.stream()
                .filter(table -> table.name().equals(tableName))
                .findFirst()
                .orElseThrow();
    }
}
