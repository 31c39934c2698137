package dev.firn.ops.bench;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares the engines' answers. Rows are sorted first, since ORDER BY leaves ties to the engine. */
final class Answers {
    private static final double RELATIVE_TOLERANCE = 1e-9;

    private Answers() {}

    static Optional<String> difference(List<List<Object>> firn, List<List<Object>> duckDb) {
        if (firn.size() != duckDb.size()) {
            return Optional.of("Firn has " + firn.size() + " rows, DuckDB " + duckDb.size());
        }
        List<List<Object>> left = firn.stream().sorted(Answers::compare).toList();
        List<List<Object>> right = duckDb.stream().sorted(Answers::compare).toList();
        return IntStream.range(0, left.size())
                .filter(row -> !agree(left.get(row), right.get(row)))
                .mapToObj(row -> "Firn has " + left.get(row) + ", DuckDB " + right.get(row))
                .findFirst();
    }

    private static int compare(List<Object> left, List<Object> right) {
        int order = 0;
        for (int column = 0; order == 0 && column < left.size(); column++) {
            order = left.get(column) instanceof Number first && right.get(column) instanceof Number second
                    ? Double.compare(first.doubleValue(), second.doubleValue())
                    : left.get(column).toString().compareTo(right.get(column).toString());
        }
        return order;
    }

    private static boolean agree(List<Object> firn, List<Object> duckDb) {
        return firn.size() == duckDb.size()
                && IntStream.range(0, firn.size()).allMatch(column -> cellsAgree(firn.get(column), duckDb.get(column)));
    }

    /** DuckDB divides in floating point, where Firn rounds to a decimal scale. */
    private static boolean cellsAgree(Object firn, Object duckDb) {
        if (firn instanceof BigDecimal exact && duckDb instanceof BigDecimal other) {
            return exact.compareTo(other) == 0;
        } else if (firn instanceof Number number && duckDb instanceof Double approximate) {
            double rounding = firn instanceof BigDecimal decimal ? decimal.ulp().doubleValue() / 2 : 0;
            return Math.abs(number.doubleValue() - approximate)
                    <= rounding + RELATIVE_TOLERANCE * Math.abs(approximate);
        }
        return firn.equals(duckDb);
    }
}
