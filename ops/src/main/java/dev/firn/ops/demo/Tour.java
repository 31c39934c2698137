package dev.firn.ops.demo;

import dev.firn.ops.data.CsvTable;
import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/** What the demo shows. Every figure comes from the node. */
record Tour(Screen screen, NodeProcess node, Connection connection) {
    static final String DATABASE = "demo";

    private static final long LINEITEMS_AT_SCALE_ONE = 6_000_000;
    private static final int PARTITIONS = 40;
    private static final String TOTALS = "select count(*) as items, round(avg(l_discount), 3) as discount from %s";
    private static final String ONE_MONTH = """
            select count(*) as items, sum(l_extendedprice) as revenue
            from %s
            where l_shipdate between '1995-01-01' and '1995-01-31'
            """;

    void give(CsvTable lineitem, double scale) throws IOException, SQLException {
        // Small partitions, so that a small table has enough of them to prune.
        long partitionRows = Math.round(LINEITEMS_AT_SCALE_ONE * scale * 1.02 / PARTITIONS);
        Sql.execute(connection, "create database " + DATABASE + " max_partition_rows = " + partitionRows);
        load(lineitem);
        prune();
        undoAMistake();
        cloneAndChange();
        showTheBill();
    }

    private void load(CsvTable lineitem) throws IOException, SQLException {
        screen.chapter("Load TPC-H's line items");
        Instant start = Instant.now();
        AtomicInteger parts = new AtomicInteger();
        screen.progress("Generating", 0, CsvTable.PARTS);
        long csvBytes = Files.size(
                lineitem.generate(() -> screen.progress("Generating", parts.incrementAndGet(), CsvTable.PARTS)));
        screen.done("Generated " + Screen.size(csvBytes) + " of CSV", Duration.between(start, Instant.now()));
        Sql.execute(connection, lineitem.createStatement(""));
        run(lineitem.putStatement(), "Uploaded");
        long staged = node.storedBytes();
        run(lineitem.copyStatement(), "Loaded");
        long rows = Sql.numbers(connection, "select count(*) from lineitem")[0];
        screen.say(String.format(
                Locale.ROOT,
                "%,d rows now take %s, in immutable micro-partitions.%nFirn knows each column's least and greatest value in each of them.",
                rows,
                Screen.size(node.storedBytes() - staged)));
    }

    private void prune() throws SQLException {
        screen.chapter("Ask about one month");
        query(ONE_MONTH.formatted("lineitem"));
        screen.say("The rows arrived in no order of date, so every partition could hold that month.");

        screen.chapter("Take Firn's advice, and ask again");
        show("""
                select parse_json(system$clustering_advice('lineitem')):recommended_key::varchar as recommended_key
                """);
        run(
                "create table by_date cluster by (l_shipdate) as select * from lineitem",
                "Sorted, and kept so from now on");
        query(ONE_MONTH.formatted("by_date"));
        screen.say(
                "The same answer, and the other partitions were never opened.\nThe depth says how many partitions overlap on a typical date:");
        show("""
                select system$clustering_depth('lineitem', '(l_shipdate)') as unsorted,
                       system$clustering_depth('by_date', '(l_shipdate)') as sorted
                """);

        screen.chapter("Pruning sees through functions");
        query("""
                select l_shipmode, count(*) as items, round(avg(l_quantity), 1) as quantity
                from by_date
                where year(l_shipdate) = 1995 and month(l_shipdate) = 1
                group by l_shipmode order by items desc limit 3
                """);
        query("select sum(l_quantity) as units from by_date where to_char(l_shipdate, 'YYYY-MM') = '1997-06'");

        screen.chapter("Some answers need no data at all");
        query("select count(*), min(l_shipdate), max(l_shipdate) from lineitem");
    }

    private void undoAMistake() throws SQLException {
        screen.chapter("Make a mistake");
        show(TOTALS.formatted("lineitem"));
        run("update lineitem set l_discount = 0.5", "Half price on everything: the WHERE was forgotten");
        show(TOTALS.formatted("lineitem"));
        screen.chapter("Find it, and undo it");
        show("""
                select query_text, rows_updated, bytes_written
                from table(information_schema.table_versions('lineitem')) where rows_updated > 0
                """);
        Object mistake = Sql.rows(
                        connection,
                        "select query_id from table(information_schema.table_versions('lineitem')) where rows_updated > 0")
                .getFirst()
                .getFirst();
        run(
                "alter table lineitem restore before (statement => " + Sql.literal(mistake) + ")",
                "Restored, with no data written");
        show(TOTALS.formatted("lineitem"));
    }

    private void cloneAndChange() throws SQLException {
        screen.chapter("Clone the table, and change the clone");
        run("create table trial clone lineitem", "Cloned, with no data copied");
        run("update trial set l_returnflag = 'R' where l_partkey % 100 = 1", "Changed one row in a hundred");
        run("delete from trial where l_partkey % 100 = 2", "Deleted another");
        show(TOTALS.formatted("lineitem") + "\nunion all " + TOTALS.formatted("trial"));
    }

    private void showTheBill() throws SQLException {
        screen.chapter("See the bill");
        show("""
                select table_name, active_bytes, time_travel_bytes, retained_for_clone_bytes
                from information_schema.table_storage_metrics where table_name <> 'BY_DATE' order by 1
                """);
        long table = Sql.numbers(
                connection,
                "select active_bytes from information_schema.table_storage_metrics where table_name = 'LINEITEM'")[0];
        long[] changes = Sql.numbers(
                connection,
                "select count(*), sum(bytes_written) from table(information_schema.query_history()) where query_type in ('UPDATE', 'DELETE')");
        long rewriting = changes[0] * table;
        screen.say("""
                Those %d changes reached across the whole table. Rewriting each partition touched, as Snowflake does,
                would have stored it %d more times. Firn wrote only the changed columns, and masks for deleted rows.
                """.formatted(changes[0], changes[0]));
        screen.compare("by rewriting whole partitions", rewriting, "in Firn", changes[1]);
    }

    private void run(String sql, String outcome) throws SQLException {
        screen.sql(sql);
        Instant start = Instant.now();
        Sql.execute(connection, sql);
        screen.done(outcome, Duration.between(start, Instant.now()));
    }

    private void query(String sql) throws SQLException {
        show(sql);
        long[] scan = Sql.numbers(
                connection,
                "select partitions_scanned, partitions_total, bytes_scanned"
                        + " from table(information_schema.query_history()) where query_id = last_query_id()");
        screen.partitions(scan[0], scan[1], scan[2]);
    }

    private void show(String sql) throws SQLException {
        screen.sql(sql);
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int columns = result.getMetaData().getColumnCount();
            List<List<String>> rows = new ArrayList<>(List.of(new ArrayList<>()));
            for (int column = 1; column <= columns; column++) {
                rows.getFirst().add(result.getMetaData().getColumnName(column));
            }
            while (result.next()) {
                rows.add(new ArrayList<>());
                for (int column = 1; column <= columns; column++) {
                    rows.getLast().add(result.getString(column));
                }
            }
            screen.table(rows);
        }
    }
}
