package dev.firn.ops.bench;

import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/** Work in which the protocol and the driver take much of the time. */
final class ClientSuites {
    private static final int QUERIES = 640;
    private static final int FETCHED_ROWS = 10_000_000;
    private static final List<String> SHORT_QUERIES = List.of(
            "select o_orderdate, o_totalprice, o_comment from orders where o_orderkey = %d",
            "select count(*), sum(l_quantity) from lineitem where l_orderkey between %1$d and %1$d + 1000",
            "select c_name, n_name from customer join nation on n_nationkey = c_nationkey where c_custkey = %d",
            "select o_orderkey, o_totalprice from orders where o_orderkey between %1$d and %1$d + 20000"
                    + " order by o_totalprice desc, o_orderkey limit 10");

    private ClientSuites() {}

    static void shortQueries(Workbench bench) throws IOException, SQLException {
        bench.report().heading(QUERIES + " short queries, TPC-H scale " + bench.settings().scale);
        int keys = (int) (150_000 * bench.settings().scale);
        for (int count : List.of(1, 8, 64)) {
            List<Engines> clients = new ArrayList<>();
            while (clients.size() < count) {
                clients.add(bench.read(bench.tpch()));
            }
            for (int number = 0; number < SHORT_QUERIES.size(); number++) {
                clients.getFirst()
                        .difference(shortQuery(number, 1 + number))
                        .ifPresent(difference -> bench.report().failure("Short query", difference));
            }
            List<Times> times = Together.time(bench.settings(), clients, (connection, client) -> {
                for (int number = 0; number < QUERIES / count; number++) {
                    Sql.rows(
                            connection,
                            shortQuery(
                                    client + number,
                                    1 + ThreadLocalRandom.current().nextInt(keys)));
                }
            });
            bench.report().comparison(count + " at a time", times.get(0), times.get(1), Target.NONE);
        }
    }

    private static String shortQuery(int number, int key) {
        return String.format(Locale.ROOT, SHORT_QUERIES.get(number % SHORT_QUERIES.size()), key);
    }

    static void fetch(Workbench bench) throws IOException, SQLException {
        try (Sandbox sandbox = Sandbox.open(bench, List.of("-Xmx512m"))) {
            bench.report().heading(String.format(Locale.ROOT, "Fetching %,d rows, in a 512 MB heap", FETCHED_ROWS));
            Connection firn = sandbox.engines().firn();
            Sql.execute(
                    firn,
                    "create table fetched as select seq8() as id, uniform(1, 99999, random()) / 100 as amount,"
                            + " randstr(20, random()) as note, '2020-01-01'::date + seq4() % 2000 as day"
                            + " from table(generator(rowcount => " + FETCHED_ROWS + "))");
            readAll(bench, firn);
            double node = cpuMillis(sandbox.node().process());
            double client = cpuMillis(ProcessHandle.current());
            bench.report().figure("Time", Times.millis(() -> readAll(bench, firn)), " ms", Target.NONE);
            bench.report()
                    .figure(
                            "The node's processor time",
                            cpuMillis(sandbox.node().process()) - node,
                            " ms",
                            Target.NONE);
            bench.report()
                    .figure(
                            "The client's processor time",
                            cpuMillis(ProcessHandle.current()) - client,
                            " ms",
                            Target.NONE);
        }
    }

    private static void readAll(Workbench bench, Connection firn) throws SQLException {
        long idSum = 0;
        try (Statement statement = firn.createStatement();
                ResultSet rows = statement.executeQuery("select * from fetched")) {
            while (rows.next()) {
                idSum += rows.getLong(1);
                rows.getBigDecimal(2);
                rows.getString(3);
                rows.getDate(4);
            }
        }
        if (idSum != FETCHED_ROWS * (FETCHED_ROWS - 1L) / 2) {
            bench.report().failure("Fetch", "The ids add up to " + idSum);
        }
    }

    private static double cpuMillis(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow().toMillis();
    }
}
