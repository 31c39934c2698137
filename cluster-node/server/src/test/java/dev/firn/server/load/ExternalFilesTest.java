package dev.firn.server.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files in a folder that the operator has allowed, which DuckDB reads and writes too. */
class ExternalFilesTest {
    private static final int ROWS = 5000;

    private Path folder = Path.of("");
    private Connection firn;
    private Connection duckDb;

    @BeforeEach
    void connect() throws IOException, SQLException {
        folder = Files.createTempDirectory(TestNode.EXTERNAL_FOLDER, "files");
        firn = TestNode.connect();
        TestNode.execute(firn, "create stage s url = '" + folder.toUri() + "' file_format = (type = parquet)");
        Properties properties = new Properties();
        properties.put("autoinstall_known_extensions", "false");
        duckDb = DriverManager.getConnection("jdbc:duckdb:", properties);
    }

    @AfterEach
    void close() throws SQLException {
        firn.close();
        duckDb.close();
    }

    private String duckDbValue(String query) throws SQLException {
        try (var statement = duckDb.createStatement();
                var rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getString(1);
        }
    }

    @Test
    void parquetGoesFromDuckDbThroughFirnAndBackUnchanged() throws SQLException {
        TestNode.execute(
                duckDb,
                """
                create table original as select i as id, (i % 5)::tinyint as tiny, (18446744073709551615 - i)::ubigint as unsigned,
                    (i / 7)::decimal(9,2) as short, (-i * 1e9 / 7)::decimal(18,3) as long, (i * 1e20 - 5e22)::decimal(38,10) as wide,
                    if(i % 3 = 0, null, i / 3) as real, (i / 4)::float as single, if(i % 4 = 0, null, i % 3 = 0) as flag,
                    'ñ' || (i % 9) as coded, if(i % 2 = 0, null, md5(i::text)) as text, unhex(md5(i::text)) as bytes,
                    date '1900-01-01' + i::int as day, time '00:00:01.5' + to_seconds(i) as time,
                    timestamp '1969-12-31 23:00:00.123456' + to_minutes(i) as wall, timestamptz '2024-01-01 00:00:00+02' + to_hours(i) as instant,
                    null::int as nothing
                from range(""" + ROWS + ") t(i)",
                "copy original to '" + folder + "/in1.parquet' (row_group_size 2048)",
                "copy original to '" + folder + "/in2.parquet' (parquet_version v2, compression zstd)");
        TestNode.execute(
                firn,
                "create table t using template (select array_agg(object_construct(*)) from table(infer_schema(location => '@s')))",
                "copy into t from @s match_by_column_name = case_sensitive",
                "copy into @s/out/ from t");

        String unloaded = "from '" + folder + "/out/*.parquet'";
        assertThat(duckDbValue("select count(*) " + unloaded)).isEqualTo("" + 2 * ROWS);
        assertThat(duckDbValue(
                        "select count(*) from (from original union all from original except all " + unloaded + ")"))
                .isEqualTo("0");
    }

    @Test
    void nestedParquetBecomesVariants() throws SQLException {
        TestNode.execute(
                duckDb,
                "copy (select 1 as \"a.b\", [[1, null], []] as list, {'d': date '2024-01-31', 'n': 1.50} as struct, map {'k': 'v'} as map,"
                        + " uuid '6ba7b810-9dad-11d1-80b4-00c04fd430c8' as id, '{\"j\": 1}'::json as json) to '"
                        + folder + "/nested.parquet'");

        assertThat(TestNode.rows(firn, "select $1 from @s"))
                .containsExactly(
                        "{\"a.b\":1,\"id\":\"6ba7b810-9dad-11d1-80b4-00c04fd430c8\",\"json\":{\"j\":1},\"list\":[[1,null],[]],\"map\":{\"k\":\"v\"},"
                                + "\"struct\":{\"d\":\"2024-01-31\",\"n\":1.5}}");
    }

    @Test
    void linksAndDotsDoNotLeadOutOfTheStage(@TempDir Path outside) throws IOException, SQLException {
        Files.writeString(outside.resolve("secret.csv"), "1");
        Files.createSymbolicLink(folder.resolve("folder"), outside);
        Files.createSymbolicLink(folder.resolve("file.csv"), outside.resolve("secret.csv"));
        TestNode.execute(firn, "create stage linked url = '" + folder.toUri() + "folder/'");

        for (String location : List.of("@s", "@s/folder/", "@s/file.csv", "@linked")) {
            assertThat(TestNode.rows(firn, "list " + location)).isEmpty();
        }
        for (String refused : List.of(
                "copy into @s/folder/x from (select 1)",
                "copy into @linked from (select 1)",
                "list @s/../",
                "create stage up url = '" + folder.toUri() + "../../'")) {
            assertThatThrownBy(() -> TestNode.execute(firn, refused)).hasMessageContaining("would leave its stage");
        }
        assertThatThrownBy(() -> TestNode.execute(
                        firn, "create stage sibling url = 'file://" + TestNode.EXTERNAL_FOLDER + "2/'"))
                .hasMessageContaining("--external-stage");
    }
}
