package dev.firn.services.sample;

import dev.firn.columnar.type.DataType;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.services.access.Privilege;
import dev.firn.services.access.Roles;
import dev.firn.services.definition.PropertyNames;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The sample tables in the catalog. Until it has its rows, each has a property that says what they are to be. */
public final class SampleTables {
    static final String PENDING = "SAMPLE_PENDING";

    private static final String DATABASE = "SNOWFLAKE_SAMPLE_DATA";
    private static final Map<String, Double> SCALES =
            new TreeMap<>(Map.of("TPCH_SF001", 0.01, "TPCH_SF1", 1.0, "TPCH_SF10", 10.0, "TPCH_SF100", 100.0));

    private SampleTables() {}

    /** Asks whoever runs the statement to generate the table and start again. */
    public static final class NotGenerated extends RuntimeException {
        private final long tableId;

        private NotGenerated(long tableId) {
            super(null, null, false, false);
            this.tableId = tableId;
        }

        public long tableId() {
            return tableId;
        }
    }

    /** Gives the table, if its rows can be used. */
    public static CatalogObject requireGenerated(CatalogObject table) {
        if (table.properties().containsKey(PENDING)) {
            throw new NotGenerated(table.id());
        }
        return table;
    }

    /** Makes the database, with empty tables. */
    public static void declare(CatalogDraft draft) {
        CatalogObject database = draft.create(ObjectSpec.of(ObjectKind.DATABASE, Catalog.ACCOUNT_ID, DATABASE)
                .withProperties(
                        Map.of(PropertyNames.COMMENT, "TPC-H. Each table is generated when it is first read.")));
        SCALES.forEach((name, scale) -> {
            CatalogObject schema = draft.create(ObjectSpec.of(ObjectKind.SCHEMA, database.id(), name));
            for (TpchTable<?> table : TpchTable.getTables()) {
                draft.create(ObjectSpec.of(
                                ObjectKind.TABLE,
                                schema.id(),
                                table.getTableName().toUpperCase(Locale.ROOT))
                        .withColumns(table.getColumns().stream()
                                .map(SampleTables::column)
                                .toList())
                        .withProperties(Map.of(PENDING, table.getTableName() + " " + scale)));
            }
        });
        for (CatalogObject object : draft.catalog().subtree(database.id())) {
            Roles.allow(
                    draft,
                    object.id(),
                    object.kind() == ObjectKind.TABLE ? Privilege.SELECT : Privilege.USAGE,
                    Roles.PUBLIC);
        }
    }

    private static TableColumn column(TpchColumn<?> column) {
        DataType type = switch (column.getType().getBase()) {
            case IDENTIFIER, INTEGER -> DataType.INTEGER;
            case DOUBLE -> DataType.number(12, 2);
            case DATE -> DataType.DATE;
            case VARCHAR ->
                DataType.varchar(Math.toIntExact(column.getType().getPrecision().orElseThrow()));
        };
        return TableColumn.of(column.getColumnName().toUpperCase(Locale.ROOT), type)
                .withNullable(false);
    }

    /** The rows that a table is still waiting for. */
    public static Optional<TpchRows> pending(CatalogObject table) {
        return Optional.ofNullable(table.properties().get(PENDING))
                .map(text -> text.split(" ", 2))
                .map(parts -> new TpchRows(parts[0], Double.parseDouble(parts[1])));
    }

    public static void markGenerated(CatalogDraft draft, long tableId) {
        draft.setProperty(tableId, PENDING, null);
    }
}
