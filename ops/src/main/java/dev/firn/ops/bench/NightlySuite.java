package dev.firn.ops.bench;

import dev.firn.ops.data.CsvTable;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** What scattered updates cost in storage, measured on the file system, and what they do to scans. */
final class NightlySuite {
    private static final int NIGHTS = 14;
    private static final String SCAN =
            "select o_orderstatus, count(*), sum(o_totalprice) from %s group by o_orderstatus";

    private NightlySuite() {}

    static void run(Workbench bench) throws IOException, SQLException {
        Report report = bench.report();
        try (Sandbox sandbox = Sandbox.open(bench, List.of())) {
            report.heading("Nightly updates of 1% of orders, TPC-H scale " + bench.settings().scale);
            Connection firn = sandbox.engines().firn();
            CsvTable source = bench.tpch().table("orders");
            source.loadIntoFirn(firn);
            source.loadIntoDuckDb(sandbox.engines().duckDb());
            long table = written(sandbox, "create table nightly as select * from orders");
            long first = written(sandbox, update(0));
            long total = table + first;
            for (int night = 1; night < NIGHTS; night++) {
                total += written(sandbox, update(night));
            }
            long live = written(sandbox, "create table fresh as select * from nightly");
            report.figure("One night's bytes, of the table's", 100.0 * first / table, "%", Target.atMost(1, "%"));
            report.figure(
                    "On disk after 14 nights, against a fresh copy",
                    (double) total / live,
                    "x",
                    Target.atMost(1.15, "x"));

            sandbox.engines()
                    .difference(SCAN.formatted("nightly"))
                    .ifPresent(problem -> report.failure("Scan", problem));
            List<Times> scans = Times.alternately(
                    bench.settings(),
                    () -> Sql.rows(firn, SCAN.formatted("nightly")),
                    () -> Sql.rows(firn, SCAN.formatted("fresh")));
            double slowdown = scans.get(0).median() / scans.get(1).median();
            report.figure("Scan time after 14 nights, against a fresh copy", slowdown, "x", Target.atMost(1.15, "x"));

            long update = written(sandbox, "update nightly set o_totalprice = 1 where o_orderkey = 7");
            long delete = written(sandbox, "delete from nightly where o_orderkey = 32");
            report.figure("Written by a one-row update", update / 1e3, " kB", Target.atMost(10, " kB"));
            report.figure("Written by a one-row delete", delete / 1e3, " kB", Target.atMost(10, " kB"));
        }
    }

    /** Another hundredth of the rows each night, spread over every partition with no short period. */
    private static String update(int night) {
        return "update nightly set o_orderstatus = 'X' where o_orderkey * 48271 % 1000003 % 100 = " + night;
    }

    /** Runs the statement on both engines, and gives the bytes that it added to Firn's object store. */
    private static long written(Sandbox sandbox, String sql) throws IOException, SQLException {
        long before = sandbox.node().storedBytes();
        sandbox.engines().executeOnBoth(sql);
        return sandbox.node().storedBytes() - before;
    }
}
