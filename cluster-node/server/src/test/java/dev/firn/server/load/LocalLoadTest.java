package dev.firn.server.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalLoadTest {
    @TempDir
    Path folder;

    private String load(Connection connection, String name, String content, Map<String, String> options)
            throws IOException, SQLException {
        Path file = Files.writeString(folder.resolve(name), content);
        return LocalLoad.run(
                connection, new LocalLoad.Request(List.of(file), LocalLoad.tableFor(file), true, options), null);
    }

    @Test
    void makesATypedTableAndLoadsEachFileOnce() throws IOException, SQLException {
        String sales = "\uFEFFid;Unit price;sold;\"it's \"\"on\"\"\"\r\n1;2.50;2024-01-31;a,b\r\n";
        try (Connection connection = TestNode.connect()) {
            assertThat(load(connection, "sales 2024.csv", sales, Map.of()))
                    .contains("UNIT PRICE  NUMBER(38, 2)", "SOLD        DATE", "Loaded 1 row ");
            assertThat(load(connection, "sales 2024.csv", sales, Map.of())).contains("Loaded 0 rows", "Skipped 1 file");
            load(connection, "sales 2024.json", "[{\"sold\": \"2024-02-01\", \"id\": 200}]", Map.of());
            assertThatThrownBy(() -> load(connection, "sales 2024.tsv", "id\tcolour\n3\tred\n", Map.of()))
                    .hasMessageContaining("no column for COLOUR");

            assertThat(TestNode.rows(connection, "select * from sales_2024 order by id"))
                    .containsExactly("1 | 2.50 | 2024-01-31 | a,b", "200 | NULL | 2024-02-01 | NULL");
        }
    }

    @Test
    void saysWhyAColumnStaysText() throws IOException, SQLException {
        String sales = "price;sold\n1,5;01/02/2024\n  \n2;03/02/2024\n";
        try (Connection connection = TestNode.connect()) {
            assertThat(load(connection, "a.csv", sales, Map.of()))
                    .contains("PRICE is text, because of values such as '1,5'", "DATE_FORMAT");
            load(connection, "b.csv", sales, Map.of("DATE_FORMAT", "DD/MM/YYYY"));

            assertThat(TestNode.rows(connection, "select max(sold) + 1 from b")).containsExactly("2024-02-04");
        }
    }

    @Test
    void aFirstLineThatIsNoHeaderIsNamed() throws IOException, SQLException {
        String titled = "Report,,\ncode,name,city\na,Ada,Oslo\n";
        try (Connection connection = TestNode.connect()) {
            assertThatThrownBy(() -> load(connection, "t.csv", titled, Map.of()))
                    .hasMessageContaining("SKIP_HEADER");
            assertThatThrownBy(() -> load(connection, "t.csv", "Report\ncode,name\na,Ada\n", Map.of()))
                    .hasMessageContaining("SKIP_HEADER");
            assertThatThrownBy(() -> load(connection, "t.csv", "1,Ada\n2,Bo\n", Map.of()))
                    .hasMessageContaining("--no-header");
            load(connection, "t.csv", titled, Map.of("SKIP_HEADER", "1"));

            assertThat(TestNode.rows(connection, "select code, city from t")).containsExactly("a | Oslo");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Report,,\n,,\nid,name,score\n1,Ada,\n2,Bo,7\n",
                "Report for May\n\nid;name;score\n1;Ada;\n2;Bo;7\n",
                "sep=;\r\nid;name;score\r\n1;Ada;\r\n2;Bo;7\r\n",
                "id, name, score\n1, Ada, \n2, Bo, 7\n",
                "id,name,score\r1,Ada,\r2,Bo,7\r"
            })
    void aFileAsPeopleSaveItGivesTheSameTable(String content) throws IOException, SQLException {
        try (Connection connection = TestNode.connect()) {
            load(connection, "t.csv", content, Map.of());

            assertThat(TestNode.rows(connection, "select id + 1, name, score + 1 from t order by id"))
                    .containsExactly("2 | Ada | NULL", "3 | Bo | 8");
        }
    }

    @Test
    void commasInTheDataMakeNoHeader() throws IOException, SQLException {
        try (Connection connection = TestNode.connect()) {
            assertThat(load(connection, "t.csv", "item;price\nRope, long;5\nTent;12,50\n", Map.of()))
                    .contains("Loaded 2 rows");
        }
    }
}
