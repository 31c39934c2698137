package dev.firn.ops.bench;

import dev.firn.ops.data.CsvTable;
import dev.firn.ops.data.DataSet;
import dev.firn.ops.data.Tpch;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The suites that only read. */
final class QuerySuites {
    private record Result(Times firn, Times duckDb, double speedUp) {}

    private QuerySuites() {}

    static void scan(Workbench bench) throws IOException, SQLException {
        try (Engines engines = bench.read(bench.tpch())) {
            bench.report().heading("Scans, TPC-H scale " + bench.settings().scale);
            for (int query : chosen(bench, List.of(1, 6))) {
                compare(bench, engines, "Q" + query, Tpch.query(query, bench.settings().scale), Target.atLeast(2, "x"));
            }
        }
    }

    static void lab(Workbench bench) throws IOException, SQLException {
        String oneDay = "select sum(amount) from %s where order_date = '2023-06-15'";
        String groups = "select channel, sum(amount) from big_orders group by channel";
        try (Engines engines = bench.read(bench.lab())) {
            Report report = bench.report();
            report.heading(String.format(Locale.ROOT, "Pruning lab, %,d rows", bench.settings().labRows));
            compare(bench, engines, "One day, unsorted", oneDay.formatted("big_orders"), Target.atLeast(1.5, "x"));
            compare(bench, engines, "GROUP BY channel", groups, Target.atLeast(1.5, "x"));
            compare(bench, engines, "One day, sorted (one block)", oneDay.formatted("big_orders_sorted"), Target.NONE)
                    .map(result -> result.firn().median() - result.duckDb().median())
                    .ifPresent(
                            gap -> report.figure("One block: time over DuckDB's", gap, " ms", Target.atMost(3, " ms")));
        }
    }

    static void tpch(Workbench bench) throws IOException, SQLException {
        double scale = bench.settings().scale;
        List<NamedQuery> queries = new ArrayList<>();
        for (int number = 1; number <= Tpch.QUERIES; number++) {
            queries.add(new NamedQuery("Q" + number, Tpch.query(number, scale), Tpch.query(number, scale)));
        }
        runAll(bench, bench.tpch(), "TPC-H scale " + scale, queries, scale < 10 ? 1.5 : 2);
    }

    static void reports(Workbench bench) throws IOException, SQLException {
        runAll(
                bench,
                bench.tpcds(),
                "Reports on TPC-DS scale " + bench.settings().scale,
                NamedQuery.read("reports"),
                2);
    }

    static void events(Workbench bench) throws IOException, SQLException {
        String title = String.format(Locale.ROOT, "Event log, %,d rows", bench.settings().eventRows);
        runAll(bench, bench.events(), title, NamedQuery.read("events"), 2);
    }

    static void rides(Workbench bench) throws IOException, SQLException {
        String title = String.format(Locale.ROOT, "Rides, %,d trips", bench.settings().trips);
        runAll(bench, bench.rides(), title, NamedQuery.read("rides"), 2);
    }

    static void runAll(Workbench bench, DataSet data, String title, List<NamedQuery> queries, double goal)
            throws IOException, SQLException {
        try (Engines engines = bench.read(data);
                PeakMemory firnMemory = new PeakMemory(bench.readingNode().process());
                PeakMemory duckDbMemory = new PeakMemory(ProcessHandle.current())) {
            double clientMegabytes = duckDbMemory.megabytes();
            fillCache(engines.firn(), data);
            Report report = bench.report();
            report.heading(title);
            List<Result> results = new ArrayList<>();
            double planningMillis = 0;
            for (int number : chosen(
                    bench, IntStream.rangeClosed(1, queries.size()).boxed().toList())) {
                if (number > queries.size()) {
                    throw new IOException("This suite has only " + queries.size() + " queries.");
                }
                Optional<Result> result = compare(bench, engines, queries.get(number - 1), Target.atLeast(0.8, "x"));
                if (result.isPresent()) {
                    results.add(result.get());
                    planningMillis += meanPlanningMillis(engines, bench.settings().runs);
                }
            }
            double millis = results.stream()
                    .mapToDouble(result -> result.firn().median())
                    .sum();
            report.figure(
                    "Geometric mean speed-up of " + results.size(),
                    geometricMean(results, Result::speedUp),
                    "x",
                    Target.atLeast(goal, "x"));
            report.figure("Firn's median times, added up", millis, " ms", Target.NONE);
            report.figure(
                    "Planning's share of Firn's time", 100 * planningMillis / millis, "%", Target.atMost(10, "%"));
            report.figure(
                    "First run against steady time, geometric mean",
                    geometricMean(
                            results,
                            result -> result.firn().first() / result.firn().median()),
                    "x",
                    Target.atMost(2, "x"));
            if (clientMegabytes > 0) {
                double duckDb = duckDbMemory.megabytes() - clientMegabytes;
                report.figure(
                        String.format(
                                Locale.ROOT, "Peak memory, %,.0f MB against %,.0f", firnMemory.megabytes(), duckDb),
                        firnMemory.megabytes() / duckDb,
                        "x",
                        Target.atMost(1.5, "x"));
            }
        }
    }

    /** Reads every column once, so that a query's first run shows what a new shape costs on a warm node. */
    private static void fillCache(Connection firn, DataSet data) throws SQLException {
        for (CsvTable table : data.tables()) {
            Sql.rows(firn, "select hash_agg(*) from " + table.name());
        }
    }

    private static double geometricMean(List<Result> results, ToDoubleFunction<Result> figure) {
        return Math.exp(results.stream().mapToDouble(figure).map(Math::log).sum() / results.size());
    }

    private static double meanPlanningMillis(Engines engines, int runs) throws SQLException {
        String sql = "select sum(compilation_time) from table(information_schema.query_history(result_limit => " + runs
                + "))";
        return Sql.numbers(engines.firn(), sql)[0] / (double) runs;
    }

    static List<Integer> chosen(Workbench bench, List<Integer> all) {
        return bench.settings().queries.isEmpty() ? all : bench.settings().queries;
    }

    /** Empty when the query fails or any run's answers differ. */
    private static Optional<Result> compare(Workbench bench, Engines engines, String name, String sql, Target target) {
        return compare(bench, engines, new NamedQuery(name, sql, sql), target);
    }

    private static Optional<Result> compare(Workbench bench, Engines engines, NamedQuery query, Target target) {
        String name = query.name();
        Set<List<List<Object>>> firnAnswers = new HashSet<>();
        Set<List<List<Object>>> duckDbAnswers = new HashSet<>();
        try {
            List<Times> times = Times.alternately(
                    bench.settings(),
                    () -> firnAnswers.add(Sql.rows(engines.firn(), query.firn())),
                    () -> duckDbAnswers.add(Sql.rows(engines.duckDb(), query.duckDb())));
            Optional<String> difference = firnAnswers.stream()
                    .flatMap(answer ->
                            Answers.difference(answer, duckDbAnswers.iterator().next()).stream())
                    .findFirst();
            if (difference.isEmpty()) {
                double speedUp = bench.report().comparison(name, times.get(0), times.get(1), target);
                return Optional.of(new Result(times.get(0), times.get(1), speedUp));
            }
            bench.report().failure(name, difference.get());
        } catch (SQLException failure) {
            bench.report().failure(name, String.valueOf(failure.getMessage()));
        }
        return Optional.empty();
    }
}
