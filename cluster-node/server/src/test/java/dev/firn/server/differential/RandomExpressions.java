package dev.firn.server.differential;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Scalar expressions that mean the same in both dialects, and cannot fail. */
final class RandomExpressions {
    private static final List<String> COMPARISONS = List.of("=", "=", "<>", "<", "<=", ">", ">=");

    private static final Map<Kind, List<String>> FORMS = Map.of(
            Kind.INTEGER,
            List.of(
                    "($I + $I)",
                    "($I - $I)",
                    "($I * 3)",
                    "($I % 3)",
                    "ABS($I)",
                    "(- $I)",
                    "LENGTH($T)",
                    "YEAR($D)",
                    "MONTH($D)",
                    "DATEDIFF('day', $D, $D)",
                    "CAST($N AS BIGINT)",
                    "POSITION($T IN $T)",
                    "SIGN($I)"),
            Kind.DECIMAL,
            List.of(
                    "($N + $N)",
                    "($N - $I)",
                    "($N * 2)",
                    "ABS($N)",
                    "CAST(ROUND($N, 1) AS DECIMAL(12,2))",
                    "CAST(FLOOR($N) AS DECIMAL(12,2))",
                    "CAST(CEIL($N) AS DECIMAL(12,2))"),
            Kind.FLOAT,
            List.of("($F + $F)", "($F * 2)", "($F - $I)", "ABS($F)", "CAST($I AS DOUBLE)", "FLOOR($F)"),
            Kind.TEXT,
            List.of(
                    "($T || $T)",
                    "UPPER($T)",
                    "LOWER($T)",
                    "SUBSTR($T, 2, 2)",
                    "LEFT($T, 1)",
                    "TRIM($T)",
                    "REPLACE($T, 'a', 'bb')",
                    "CAST($I AS VARCHAR)",
                    "CAST($D AS VARCHAR)",
                    "REVERSE($T)"),
            Kind.DATE,
            List.of(
                    "($D + 20)",
                    "CAST(DATE_TRUNC('month', $D) AS DATE)",
                    "LAST_DAY($D)",
                    "CAST($D + INTERVAL '1 month' AS DATE)"),
            Kind.BOOLEAN,
            List.of(
                    "($B AND $B)",
                    "($B AND $B)",
                    "($B OR $B)",
                    "($B OR $B)",
                    "(NOT $B)",
                    "($T LIKE 'a%')",
                    "($T NOT LIKE '%b_')",
                    "($T ILIKE '%b%')",
                    "($I BETWEEN $I AND $I)",
                    "($I < $N)",
                    "($N = $I)"));

    private final Random random;

    RandomExpressions(Random random) {
        this.random = random;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String comparison() {
        return pick(COMPARISONS);
    }

    String of(Kind kind, List<Field> scope, int depth) {
        if (kind == Kind.BOOLEAN && random.nextInt(depth > 0 ? 2 : 5) < (depth > 0 ? 1 : 4)) {
            return predicate(scope, Math.max(0, depth - 1));
        } else if (depth == 0 || random.nextInt(3) == 0) {
            return leaf(kind, scope);
        }
        Supplier<String> same = () -> of(kind, scope, depth - 1);
        return switch (random.nextInt(9)) {
            case 0 -> "COALESCE(" + same.get() + ", " + same.get() + ")";
            case 1 -> "NULLIF(" + same.get() + ", " + same.get() + ")";
            case 2 ->
                "(CASE WHEN " + of(Kind.BOOLEAN, scope, depth - 1) + " THEN " + same.get()
                        + (random.nextBoolean() ? " ELSE " + same.get() : "") + " END)";
            default ->
                Pattern.compile("\\$(.)")
                        .matcher(pick(FORMS.get(kind)))
                        .replaceAll(hole -> of(Kind.values()["INFTDB".indexOf(hole.group(1))], scope, depth - 1));
        };
    }

    String leaf(Kind kind, List<Field> scope) {
        List<Field> candidates =
                scope.stream().filter(field -> field.kind() == kind).toList();
        if (!candidates.isEmpty() && random.nextInt(6) > 0) {
            return pick(candidates).sql();
        }
        return random.nextInt(12) == 0 ? kind.nullValue() : kind.literal(random);
    }

    private String predicate(List<Field> scope, int depth) {
        Kind kind = scope.isEmpty() ? Kind.INTEGER : pick(scope).kind();
        String left = depth == 0 ? leaf(kind, scope) : of(kind, scope, depth);
        String not = random.nextInt(3) == 0 ? "NOT " : "";
        String test = switch (random.nextInt(8)) {
            case 0 -> "IS " + not + "NULL";
            case 1 -> "IS " + not + "DISTINCT FROM " + leaf(kind, scope);
            case 2 ->
                not + "IN (" + kind.literal(random) + ", " + kind.literal(random) + ", " + leaf(kind, List.of()) + ")";
            case 3, 4, 5 -> comparison() + " " + kind.literal(random);
            default -> comparison() + " " + leaf(kind, scope);
        };
        return "(" + left + " " + test + ")";
    }

    /** A call that gives this kind, to which OVER may be added unless it is DISTINCT. */
    String aggregate(Kind kind, List<Field> scope, boolean mayBeDistinct) {
        String distinct = mayBeDistinct && random.nextInt(4) == 0 ? "DISTINCT " : "";
        if (kind == Kind.INTEGER && random.nextBoolean()) {
            return random.nextBoolean()
                    ? "COUNT(*)"
                    : "COUNT(" + distinct + ofRow(pick(scope).kind(), scope) + ")";
        }
        boolean numeric = kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.FLOAT;
        String function = numeric && random.nextBoolean() ? "SUM" : random.nextBoolean() ? "MIN" : "MAX";
        return function + "(" + distinct + ofRow(kind, scope) + ")";
    }

    private String ofRow(Kind kind, List<Field> scope) {
        return of(kind, scope, random.nextInt(2));
    }

    /** Any function over any frame. Those that depend on the order of peers are ordered by every column. */
    String window(Kind kind, List<Field> scope) {
        String partition = random.nextBoolean() ? "PARTITION BY " + pick(scope).sql() : "";
        String loose = partition + " ORDER BY " + ordering(List.of(pick(scope).sql()));
        String total = partition + " ORDER BY "
                + ordering(scope.stream().map(Field::sql).toList());
        String frame = " BETWEEN " + pick(List.of("UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW")) + " AND "
                + pick(List.of("CURRENT ROW", "1 FOLLOWING", "UNBOUNDED FOLLOWING"));
        return switch (random.nextInt(kind == Kind.INTEGER ? 8 : 6)) {
            case 0 -> aggregate(kind, scope, false) + " OVER (" + partition + ")";
            case 1 -> aggregate(kind, scope, false) + " OVER (" + loose + ")";
            case 2 -> aggregate(kind, scope, false) + " OVER (" + total + " ROWS" + frame + ")";
            case 3 ->
                aggregate(kind, scope, false) + " OVER (" + partition + " ORDER BY "
                        + ordering(List.of("(" + leaf(Kind.INTEGER, scope) + " + 0)")) + " RANGE" + frame + ")";
            case 4 ->
                pick(List.of("LAG(", "LEAD(")) + leaf(kind, scope) + ", " + (1 + random.nextInt(2)) + ") OVER (" + total
                        + ")";
            case 5 ->
                pick(List.of("FIRST_VALUE(", "LAST_VALUE(")) + leaf(kind, scope) + ") OVER (" + total + " ROWS" + frame
                        + ")";
            case 6 -> pick(List.of("RANK()", "DENSE_RANK()")) + " OVER (" + loose + ")";
            default -> pick(List.of("ROW_NUMBER()", "NTILE(3)")) + " OVER (" + total + ")";
        };
    }

    String ordering(List<String> keys) {
        return keys.stream()
                .map(key -> key + pick(List.of("", " DESC")) + pick(List.of(" NULLS FIRST", " NULLS LAST")))
                .collect(Collectors.joining(", "));
    }
}
