package dev.firn.server.script;

import dev.firn.server.support.ResultTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a script says of a statement's answer. */
record Expectation(Map<String, String> checks, @Nullable List<String> rows) {
    static final Set<String> CHECKS = Set.of("count", "error", "columns", "types", "only");

    private static final Pattern QUOTED = Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"[^\"]*+\"|--.*");
    private static final Pattern PARENTHESES = Pattern.compile("\\([^()]*+\\)");
    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\border\\s+by\\b");
    private static final double FLOAT_TOLERANCE = 1e-9;
    private static final int SHOWN_ROWS = 40;

    boolean wantsCount() {
        return checks.containsKey("count");
    }

    /** Empty when the answer is as expected. */
    List<String> differences(String sql, Answer answer) {
        String error = checks.get("error");
        return switch (answer) {
            case Answer.Failure failure when error != null && isExpected(error, failure) -> List.of();
            case Answer.Failure(int code, String message) ->
                List.of(contrast(error == null ? "success" : "error " + error, "error " + code + " " + message));
            case Answer _ when error != null -> List.of(contrast("error " + error, "success"));
            case Answer.Count(long count) ->
                Long.toString(count).equals(checks.get("count"))
                        ? List.of()
                        : List.of(contrast("count " + checks.get("count"), "count " + count));
            case Answer.Table(ResultTable table) -> differences(table, isOrdered(sql));
        };
    }

    private static boolean isExpected(String error, Answer.Failure failure) {
        Words words = Words.of(error);
        boolean hasCode = words.first().matches("\\d+");
        String text = hasCode ? words.rest() : error;
        return (!hasCode || Integer.parseInt(words.first()) == failure.code())
                && failure.message().replace('\n', ' ').contains(text);
    }

    private List<String> differences(ResultTable whole, boolean ordered) {
        List<String> kept = checks.containsKey("only") ? cells(checks.get("only")) : whole.names();
        List<String> upperNames = whole.names().stream().map(Expectation::upper).toList();
        List<Integer> indexes = checks.containsKey("only")
                ? kept.stream().map(name -> upperNames.indexOf(upper(name))).toList()
                : IntStream.range(0, kept.size()).boxed().toList();
        if (indexes.contains(-1)) {
            return List.of(contrast("columns including " + kept, whole.names().toString()));
        }
        ResultTable table = new ResultTable(
                pick(whole.names(), indexes),
                pick(whole.types(), indexes),
                whole.rows().stream().map(row -> pick(row, indexes)).toList());
        List<String> differences = new ArrayList<>();
        compareHeading("columns", table.names(), String::equals, differences);
        compareHeading(
                "types", table.types(), (want, got) -> got.equals(want) || got.startsWith(want + "("), differences);
        if (rows != null && !rowsMatch(rows, table, ordered)) {
            differences.add(contrast(block(rows), block(table.lines())));
        }
        return differences;
    }

    private void compareHeading(
            String check, List<String> actual, BiPredicate<String, String> agree, List<String> differences) {
        String line = checks.get(check);
        if (line != null) {
            List<String> expected = cells(line);
            if (expected.size() != actual.size()
                    || !IntStream.range(0, actual.size())
                            .allMatch(at -> agree.test(expected.get(at), actual.get(at)))) {
                differences.add(contrast(check + " " + line, check + " " + String.join(" | ", actual)));
            }
        }
    }

    private static boolean rowsMatch(List<String> expected, ResultTable table, boolean ordered) {
        List<List<String>> unmatched = new ArrayList<>(table.rows());
        for (String line : expected) {
            OptionalInt match = IntStream.range(0, ordered ? Math.min(1, unmatched.size()) : unmatched.size())
                    .filter(row -> rowMatches(line, unmatched.get(row), table.types()))
                    .findFirst();
            if (match.isEmpty()) {
                return false;
            }
            unmatched.remove(match.getAsInt());
        }
        return unmatched.isEmpty();
    }

    private static boolean rowMatches(String line, List<String> row, List<String> types) {
        List<String> cells = cells(line);
        // A cell may itself hold the separator.
        return line.equals(String.join(" | ", row))
                || (cells.size() == row.size()
                        && IntStream.range(0, row.size())
                                .allMatch(at -> cellMatches(cells.get(at), row.get(at), types.get(at))));
    }

    private static boolean cellMatches(String expected, String actual, String type) {
        if (expected.equals(actual) || expected.equals("(any)")) {
            return true;
        }
        try {
            return type.equals("FLOAT")
                    && Math.abs(Double.parseDouble(expected) - Double.parseDouble(actual))
                            <= FLOAT_TOLERANCE * Math.abs(Double.parseDouble(expected));
        } catch (NumberFormatException _) {
            return false;
        }
    }

    private static boolean isOrdered(String sql) {
        String outermost = QUOTED.matcher(sql).replaceAll(" ");
        while (PARENTHESES.matcher(outermost).find()) {
            outermost = PARENTHESES.matcher(outermost).replaceAll(" ");
        }
        return ORDER_BY.matcher(outermost).find();
    }

    private static List<String> cells(String line) {
        return List.of(line.split(" +\\| +", -1));
    }

    private static List<String> pick(List<String> cells, List<Integer> indexes) {
        return indexes.stream().map(cells::get).toList();
    }

    private static String upper(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    private static String block(List<String> lines) {
        return lines.size() + " rows"
                + lines.stream().limit(SHOWN_ROWS).map(line -> "\n    " + line).collect(Collectors.joining());
    }

    private static String contrast(String expected, String actual) {
        return "  expected: " + expected + "\n  actual:   " + actual;
    }
}
