package dev.firn.ops.bench;

import dev.firn.ops.data.DataSet;
import dev.firn.ops.data.Tpch;
import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Firn against itself: TPC-H on two nodes and on one, each node on a core of its own. */
final class ClusterSuite {
    private static final int NODES = 2;
    private static final double TINY_SCALE = 0.01;
    private static final int SETTLING_WARM_UPS = 20;
    private static final Set<Integer> SCANS = Set.of(1, 6);
    private static final Duration IDLE_WATCH = Duration.ofSeconds(5);

    private ClusterSuite() {}

    static void run(Workbench bench) throws IOException, SQLException {
        DataSet data = bench.tpch();
        try (NodeProcess cluster = bench.startCluster(NODES, List.of("-XX:ActiveProcessorCount=1"))) {
            for (int node = 1; node <= NODES; node++) {
                pin(cluster.member(node), node - 1);
            }
            try (Connection both = Engines.connectFirn(cluster, data.name())) {
                Workbench.loadIfMissing(data, both);
                Sql.execute(both, "create warehouse if not exists one_node", "use warehouse compute_wh");
                try (Connection one = cluster.connect(nodeOf("ONE_NODE", both))) {
                    Sql.execute(
                            one,
                            "use warehouse one_node",
                            "use database " + data.name(),
                            "alter session set use_cached_result = false");
                    settleCompilers(bench, one, both);
                    compare(bench, one, both);
                }
            }
            bench.report()
                    .figure(
                            "An idle node's share of a core",
                            idlePercent(cluster.member(NODES)),
                            "%",
                            Target.atMost(5, "%"));
        }
    }

    /**
     * A node's compiler shares its one core, and is busy for the first thousands of statements. Those run here, on a
     * tiny copy of the tables.
     */
    private static void settleCompilers(Workbench bench, Connection one, Connection both)
            throws IOException, SQLException {
        DataSet tiny = bench.tpch(TINY_SCALE);
        Sql.execute(both, "create database if not exists " + tiny.name(), "use database " + tiny.name());
        Workbench.loadIfMissing(tiny, both);
        Sql.execute(one, "use database " + tiny.name());
        Sql.execute(both, "alter session set force_distribution = true");
        double spent = 0;
        for (int turn = 0; spent < 1000 * SETTLING_WARM_UPS * bench.settings().warmUpSeconds; turn++) {
            String query = Tpch.query(1 + turn % Tpch.QUERIES, TINY_SCALE);
            spent += Times.millis(() -> Sql.rows(one, query)) + Times.millis(() -> Sql.rows(both, query));
        }
        Sql.execute(
                both,
                "alter session unset force_distribution",
                "use database " + bench.tpch().name());
        Sql.execute(one, "use database " + bench.tpch().name());
    }

    private static void compare(Workbench bench, Connection one, Connection both) throws IOException, SQLException {
        Report report = bench.report();
        report.heading("Two nodes against one, TPC-H scale " + bench.settings().scale);
        List<Double> speedUps = new ArrayList<>();
        for (int number : QuerySuites.chosen(
                bench, IntStream.rangeClosed(1, Tpch.QUERIES).boxed().toList())) {
            String query = Tpch.query(number, bench.settings().scale);
            Set<Set<List<Object>>> answers = new HashSet<>();
            List<Times> times = Times.alternately(
                    bench.settings(),
                    () -> answers.add(new HashSet<>(Sql.rows(one, query))),
                    () -> answers.add(new HashSet<>(Sql.rows(both, query))));
            if (answers.size() > 1) {
                report.failure("Q" + number, "The answers differ");
                continue;
            }
            double alone = times.get(0).median();
            double together = times.get(1).median();
            speedUps.add(alone / together);
            report.figure(
                    String.format(Locale.ROOT, "Q%d, %.1f ms against %.1f", number, together, alone),
                    alone / together,
                    "x",
                    SCANS.contains(number) ? Target.atLeast(1.7, "x") : Target.NONE);
        }
        double mean = Math.exp(speedUps.stream().mapToDouble(Math::log).sum() / speedUps.size());
        report.figure("Geometric mean speed-up of " + speedUps.size(), mean, "x", Target.atLeast(1.4, "x"));
    }

    /** Counted from 1. SHOW NODES lists them in that order. */
    private static int nodeOf(String warehouse, Connection connection) throws SQLException {
        List<List<Object>> nodes = Sql.rows(connection, "show nodes");
        return 1
                + IntStream.range(0, nodes.size())
                        .filter(node -> nodes.get(node).toString().contains(warehouse))
                        .findFirst()
                        .orElseThrow();
    }

    private static void pin(ProcessHandle node, int core) throws IOException {
        Process taskset = new ProcessBuilder(
                        "taskset",
                        "--all-tasks",
                        "--pid",
                        "--cpu-list",
                        Integer.toString(core),
                        Long.toString(node.pid()))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (taskset.onExit().join().exitValue() != 0) {
            throw new IOException("This suite needs two cores, and Linux's taskset to pin each node to one.");
        }
    }

    /** The first wait lets compilation end. */
    private static double idlePercent(ProcessHandle node) throws IOException {
        try {
            Thread.sleep(IDLE_WATCH);
            Duration before = node.info().totalCpuDuration().orElseThrow();
            Thread.sleep(IDLE_WATCH);
            return 100.0
                    * node.info().totalCpuDuration().orElseThrow().minus(before).toMillis()
                    / IDLE_WATCH.toMillis();
        } catch (InterruptedException interruption) {
            throw new IOException("Interrupted", interruption);
        }
    }
}
