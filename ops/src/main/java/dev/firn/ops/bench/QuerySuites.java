package dev.firn.ops.bench;

import dev.firn.ops.data.Tpch;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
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
        Settings settings = bench.settings();
        try (Engines engines = bench.read(bench.tpch())) {
            bench.report().heading("TPC-H scale " + settings.scale);
            List<Result> results = new ArrayList<>();
            double planningMillis = 0;
            for (int query :
                    chosen(bench, IntStream.rangeClosed(1, Tpch.QUERIES).boxed().toList())) {
                Optional<Result> result = compare(
                        bench, engines, "Q" + query, Tpch.query(query, settings.scale), Target.atLeast(0.5, "x"));
                if (result.isPresent()) {
                    results.add(result.get());
                    planningMillis += meanPlanningMillis(engines, settings.runs);
                }
            }
            double mean = Math.exp(results.stream()
                            .mapToDouble(result -> Math.log(result.speedUp()))
                            .sum()
                    / results.size());
            double millis = results.stream()
                    .mapToDouble(result -> result.firn().median())
                    .sum();
            bench.report().figure("Geometric mean speed-up of " + results.size(), mean, "x", Target.atLeast(1, "x"));
            bench.report()
                    .figure(
                            "Planning's share of Firn's time",
                            100 * planningMillis / millis,
                            "%",
                            Target.atMost(10, "%"));
        }
    }

    private static double meanPlanningMillis(Engines engines, int runs) throws SQLException {
        String sql = "select sum(compilation_time) from table(information_schema.query_history(result_limit => " + runs
                + "))";
        return Sql.numbers(engines.firn(), sql)[0] / (double) runs;
    }

    private static List<Integer> chosen(Workbench bench, List<Integer> all) {
        return bench.settings().queries.isEmpty() ? all : bench.settings().queries;
    }

    /** Empty when the query fails or any run's answers differ. */
    private static Optional<Result> compare(Workbench bench, Engines engines, String name, String sql, Target target) {
        Set<List<List<Object>>> firnAnswers = new HashSet<>();
        Set<List<List<Object>>> duckDbAnswers = new HashSet<>();
        try {
            List<Times> times = Times.alternately(
                    bench.settings(),
                    () -> firnAnswers.add(Sql.rows(engines.firn(), sql)),
                    () -> duckDbAnswers.add(Sql.rows(engines.duckDb(), sql)));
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
