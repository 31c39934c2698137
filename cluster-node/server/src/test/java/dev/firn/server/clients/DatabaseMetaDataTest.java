package dev.firn.server.clients;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.support.TestNode;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a database browser asks of the driver. */
class DatabaseMetaDataTest {
    private final Connection connection = TestNode.connect();
    private final DatabaseMetaData metadata = connection.getMetaData();
    private final String database = connection.getCatalog();

    DatabaseMetaDataTest() throws SQLException {
        execute(
                connection,
                "create table shop (id int autoincrement primary key, name varchar(20) not null default 'it''s' comment 'Sign') comment = 'Shops'",
                "create table sale_line (shop int constraint sold_in references shop, price number(10,2), at timestamp_ltz, extra variant)",
                "create view \"select\" as select name from shop",
                "create sequence tickets start 3",
                "create file format piped field_delimiter = '|' null_if = ('', 'none') skip_header = 1",
                "create function net(price number(10,2), rate float default 0.2) returns float as 'price * (1 - rate)'",
                "create function shops() returns table (\"id\" int) as 'select id from shop'");
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void listsContainersTablesAndColumns() throws SQLException {
        assertThat(read(metadata.getCatalogs(), "TABLE_CAT")).contains(database);
        assertThat(read(metadata.getSchemas(database, null), "TABLE_SCHEM"))
                .containsExactly("INFORMATION_SCHEMA", "PUBLIC");
        assertThat(read(metadata.getTables(database, "PUBLIC", "%", null), "TABLE_NAME", "TABLE_TYPE", "REMARKS"))
                .containsExactlyInAnyOrder("SALE_LINE TABLE ", "SHOP TABLE Shops", "select VIEW ");
        assertThat(read(metadata.getTables(database, null, null, new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("select");
        assertThat(read(metadata.getTables(database, "MISSING", null, null), "TABLE_NAME"))
                .isEmpty();
        assertThat(read(
                        metadata.getColumns(database, "PUBLIC", "SHOP", null),
                        "COLUMN_NAME",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "IS_NULLABLE",
                        "IS_AUTOINCREMENT",
                        "REMARKS"))
                .containsExactly("ID NUMBER 38 NO YES ", "NAME VARCHAR 20 NO NO Sign");
        assertThat(read(
                        metadata.getColumns(database, "PUBLIC", "SALE_LINE", "PRICE"),
                        "DATA_TYPE",
                        "DECIMAL_DIGITS",
                        "ORDINAL_POSITION"))
                .singleElement()
                .asString()
                .startsWith(Types.DECIMAL + " 2");
    }

    @Test
    void listsKeysFunctionsAndPrivileges() throws SQLException {
        assertThat(read(metadata.getPrimaryKeys(database, "PUBLIC", "SHOP"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("ID 1");
        for (ResultSet keys : List.of(
                metadata.getImportedKeys(database, "PUBLIC", "SALE_LINE"),
                metadata.getExportedKeys(database, "PUBLIC", "SHOP"),
                metadata.getCrossReference(database, "PUBLIC", "SHOP", database, "PUBLIC", "SALE_LINE"))) {
            assertThat(read(keys, "PKTABLE_NAME", "PKCOLUMN_NAME", "FKTABLE_NAME", "FKCOLUMN_NAME", "FK_NAME"))
                    .containsExactly("SHOP ID SALE_LINE SHOP SOLD_IN");
        }
        assertThat(read(metadata.getFunctions(database, "PUBLIC", "SHOPS"), "FUNCTION_NAME", "FUNCTION_TYPE"))
                .containsExactly("SHOPS " + DatabaseMetaData.functionReturnsTable);
        assertThat(read(metadata.getFunctionColumns(database, "PUBLIC", "NET", "%"), "COLUMN_NAME"))
                .contains("PRICE", "RATE");
        assertThat(read(metadata.getProcedures(database, "PUBLIC", "%"), "PROCEDURE_NAME"))
                .isEmpty();
        assertThat(read(metadata.getIndexInfo(database, "PUBLIC", "SHOP", false, false), "INDEX_NAME"))
                .isEmpty();
        assertThat(read(metadata.getTablePrivileges(database, "PUBLIC", "SHOP"), "GRANTEE", "PRIVILEGE"))
                .containsExactly("ACCOUNTADMIN OWNERSHIP");
    }

    @Test
    void theDdlOfASchemaMakesAnEqualSchema() throws SQLException {
        String query = "select hex_encode(get_ddl('schema', 'public'))";
        List<String> before = rows(connection, query);
        try (Connection other = TestNode.connect()) {
            execute(
                    other,
                    "alter session set multi_statement_count = 0",
                    new String(HexFormat.of().parseHex(before.getFirst()), StandardCharsets.UTF_8));
            assertThat(rows(other, query)).isEqualTo(before);
            assertThat(rows(other, "select net(10), tickets.nextval, (select count(*) from \"select\")"))
                    .singleElement()
                    .asString()
                    .endsWith("| 3 | 0");
        }
    }

    private static List<String> read(ResultSet rows, String... columns) throws SQLException {
        try (rows) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                List<String> cells = new ArrayList<>();
                for (String column : columns) {
                    cells.add(rows.getString(column));
                }
                lines.add(String.join(" ", cells));
            }
            return lines;
        }
    }
}
