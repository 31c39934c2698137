package dev.firn.ops.bench;

import dev.firn.ops.data.CsvTable;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes that each engine has made durable by the time that it answers. */
final class ChangeSuite {
    private static final int CLIENTS = 16;
    private static final int INSERTS_PER_CLIENT = 50;
    private static final Target LEVEL = Target.atLeast(1, "x");
    private static final String TOTALS =
            "select o_orderstatus, count(*), sum(o_orderkey), sum(o_totalprice) from target group by o_orderstatus";
    private static final String UPDATE = "update target set o_totalprice = o_totalprice + 1 where o_custkey % 10 = 1";
    private static final String MERGE = """
            merge into target using changes on target.o_orderkey = changes.new_key
            when matched then update set o_totalprice = changes.o_totalprice + 1, o_orderstatus = 'M'
            when not matched then insert values (changes.new_key, changes.o_custkey, 'N', changes.o_totalprice,
                changes.o_orderdate, changes.o_orderpriority, changes.o_clerk, changes.o_shippriority, changes.o_comment)
            """;

    private ChangeSuite() {}

    static void run(Workbench bench) throws IOException, SQLException {
        try (Sandbox sandbox = Sandbox.open(bench, List.of())) {
            bench.report().heading("Changes to orders, TPC-H scale " + bench.settings().scale);
            Engines engines = sandbox.engines();
            CsvTable orders = bench.tpch().table("orders");
            orders.loadIntoFirn(engines.firn());
            orders.loadIntoDuckDb(engines.duckDb());
            engines.executeOnBoth("create table changes as select *, case when o_custkey % 20 = 1 then -o_orderkey"
                    + " else o_orderkey end as new_key from orders where o_custkey % 10 = 1");
            bulk(bench, engines, "CREATE TABLE AS", "create or replace table target as select * from orders");
            bulk(
                    bench,
                    engines,
                    "CREATE TABLE AS, sorted",
                    "create or replace table target as select * from orders order by o_orderdate, o_custkey");
            bulk(bench, engines, "UPDATE of a tenth", UPDATE);
            bulk(
                    bench,
                    engines,
                    "UPDATE, and the next scan",
                    Target.NONE,
                    UPDATE,
                    "select sum(o_totalprice) from target");
            bulk(bench, engines, "DELETE of a tenth", "delete from target where o_custkey % 10 = 1");
            bulk(bench, engines, "MERGE of a tenth", MERGE);
        }
    }

    private static void bulk(Workbench bench, Engines engines, String name, String sql) throws SQLException {
        bulk(bench, engines, name, Target.atLeast(1.5, "x"), sql);
    }

    private static void bulk(Workbench bench, Engines engines, String name, Target target, String... sql)
            throws SQLException {
        Times firn = new Times();
        Times duckDb = new Times();
        for (int run = 0; run <= bench.settings().runs; run++) {
            engines.executeOnBoth("create or replace table target as select * from orders");
            if (run == 1 && !sql[0].startsWith("create")) {
                warmUp(bench, engines, sql);
            }
            Sql.execute(engines.duckDb(), "checkpoint");
            firn.add(Times.millis(() -> Sql.execute(engines.firn(), sql)));
            duckDb.add(Times.millis(() -> Sql.execute(engines.duckDb(), sql)));
        }
        bench.report().comparison(name, firn, duckDb, target);
        engines.difference(TOTALS).ifPresent(difference -> bench.report().failure(name, difference));
    }

    private static void warmUp(Workbench bench, Engines engines, String... sql) throws SQLException {
        for (double spent = 0; spent < bench.settings().warmUpSeconds * 1000; ) {
            spent += Times.millis(() -> {
                engines.executeOnBoth("begin");
                engines.executeOnBoth(sql);
                engines.executeOnBoth("rollback");
            });
        }
    }

    static void inserts(Workbench bench) throws IOException, SQLException {
        try (Sandbox sandbox = Sandbox.open(bench, List.of())) {
            bench.report().heading("Single-row inserts");
            singleRowInserts(bench, sandbox);
        }
    }

    private static void singleRowInserts(Workbench bench, Sandbox sandbox) throws SQLException, IOException {
        sandbox.engines().executeOnBoth("create table events (client integer, step integer, note varchar)");
        List<Engines> clients = new ArrayList<>();
        for (int client = 0; client < CLIENTS; client++) {
            clients.add(sandbox.connectAgain());
        }
        List<Times> times = Together.time(bench.settings(), clients, ChangeSuite::insertRows);
        String name = CLIENTS + " clients, " + INSERTS_PER_CLIENT + " inserts each";
        bench.report().comparison(name, times.get(0), times.get(1), LEVEL);
        sandbox.engines()
                .difference("select client, count(*), sum(step) from events group by client")
                .ifPresent(difference -> bench.report().failure(name, difference));
    }

    private static void insertRows(Connection connection, int client) throws SQLException {
        for (int step = 0; step < INSERTS_PER_CLIENT; step++) {
            Sql.execute(connection, "insert into events values (" + client + ", " + step + ", 'a short note')");
        }
    }
}
