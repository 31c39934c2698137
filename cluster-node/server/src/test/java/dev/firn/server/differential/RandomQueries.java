package dev.firn.server.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries over a schema whose answer is one definite set of rows in both dialects. */
final class RandomQueries {
    private record From(String sql, List<Field> fields) {}

    private final Random random;
    private final RandomExpressions expressions;
    private final List<RandomSchema.Table> tables;
    private int aliases;

    RandomQueries(RandomSchema schema, Random random) {
        this.random = random;
        this.expressions = new RandomExpressions(random);
        this.tables = new ArrayList<>(schema.tables);
    }

    String statement() {
        String with = "";
        if (random.nextInt(6) == 0) {
            List<Kind> kinds = kinds();
            with = "WITH shared AS (" + query(kinds, List.of(), 1) + ") ";
            tables.addAll(Collections.nCopies(3, new RandomSchema.Table("shared", outputs(kinds))));
        }
        return with + query(kinds(), List.of(), 1 + random.nextInt(2));
    }

    private List<Kind> kinds() {
        return Stream.generate(() -> Kind.any(random))
                .limit(1 + random.nextInt(3))
                .toList();
    }

    private static List<Field> outputs(List<Kind> kinds) {
        return IntStream.range(0, kinds.size())
                .mapToObj(index -> new Field("o" + index, kinds.get(index)))
                .toList();
    }

    private String query(List<Kind> kinds, List<Field> outer, int depth) {
        String body = select(kinds, outer, depth);
        if (depth > 0 && random.nextInt(8) == 0) {
            body += expressions.pick(List.of(" UNION ", " UNION ALL ", " UNION ALL ", " EXCEPT ", " INTERSECT "))
                    + select(kinds, outer, depth - 1);
        }
        if (random.nextInt(7) == 0) {
            body += " ORDER BY "
                    + expressions.ordering(
                            outputs(kinds).stream().map(Field::sql).toList()) + " LIMIT " + random.nextInt(7)
                    + (random.nextInt(3) == 0 ? " OFFSET 2" : "");
        }
        return body;
    }

    private String select(List<Kind> kinds, List<Field> outer, int depth) {
        From from = from(depth);
        String rest = " FROM " + from.sql() + where(from.fields(), outer, depth);
        List<Field> visible = from.fields();
        int style = random.nextInt(10);
        if (style < 3) {
            List<Field> keys = Stream.generate(() -> expressions.pick(from.fields()))
                    .limit(random.nextInt(4))
                    .distinct()
                    .toList();
            visible = new ArrayList<>(keys);
            for (Kind kind : kinds) {
                visible.add(new Field(expressions.aggregate(kind, from.fields(), true), kind));
            }
            rest += groupBy(keys)
                    + (random.nextInt(4) == 0
                            ? " HAVING COUNT(*) >= 0 AND " + expressions.of(Kind.BOOLEAN, visible, 0)
                            : "");
        } else if (style == 3 && random.nextInt(3) == 0) {
            rest += " QUALIFY " + expressions.window(Kind.INTEGER, visible) + " " + expressions.comparison() + " 2";
        }
        List<String> items = new ArrayList<>();
        for (Field output : outputs(kinds)) {
            String item = expressions.of(output.kind(), visible, random.nextInt(3));
            if (style == 4 && items.isEmpty()) {
                item = expressions.window(output.kind(), visible);
            } else if (style == 5 && depth > 0) {
                item = output.kind() == Kind.BOOLEAN
                        ? subqueryTest(visible, depth)
                        : scalar(output.kind(), visible, depth);
            }
            items.add(item + " AS " + output.sql());
        }
        return "SELECT " + (random.nextInt(7) == 0 ? "DISTINCT " : "") + String.join(", ", items) + rest;
    }

    private String groupBy(List<Field> keys) {
        String list = keys.stream().map(Field::sql).collect(Collectors.joining(", "));
        return keys.isEmpty()
                ? ""
                : " GROUP BY "
                        + expressions
                                .pick(List.of("%s", "%s", "%s", "ROLLUP (%s)", "CUBE (%s)"))
                                .formatted(list);
    }

    private String where(List<Field> fields, List<Field> outer, int depth) {
        List<String> conditions = new ArrayList<>();
        if (!outer.isEmpty() && random.nextInt(4) > 0) {
            conditions.add(link(fields, outer));
        }
        if (random.nextBoolean()) {
            conditions.add(expressions.of(Kind.BOOLEAN, concat(fields, outer), random.nextInt(3)));
        }
        if (depth > 0 && random.nextInt(3) == 0) {
            conditions.add(subqueryTest(random.nextInt(4) == 0 ? concat(fields, outer) : fields, depth));
        }
        return conditions.isEmpty()
                ? ""
                : " WHERE " + String.join(random.nextInt(5) == 0 ? " OR " : " AND ", conditions);
    }

    /** A condition between two sets of columns, mostly an equality. */
    private String link(List<Field> left, List<Field> right) {
        List<Field> partners = left.stream()
                .filter(field -> right.stream().anyMatch(other -> other.kind() == field.kind()))
                .toList();
        Field field = expressions.pick(partners.isEmpty() ? left : partners);
        String operator =
                random.nextInt(4) > 0 ? "=" : random.nextInt(4) > 0 ? expressions.comparison() : "IS NOT DISTINCT FROM";
        return "(" + field.sql() + " " + operator + " " + expressions.leaf(field.kind(), right) + ")";
    }

    private String subqueryTest(List<Field> scope, int depth) {
        Field field = expressions.pick(scope);
        List<Field> outer = random.nextInt(3) == 0 ? List.of() : scope;
        Supplier<String> subquery = () -> "(" + query(List.of(field.kind()), outer, depth - 1) + ")";
        String not = random.nextBoolean() ? "NOT " : "";
        String test = switch (random.nextInt(4)) {
            case 0 -> not + "EXISTS " + subquery.get();
            case 1 -> field.sql() + " " + not + "IN " + subquery.get();
            case 2 ->
                field.sql() + " " + expressions.comparison() + (random.nextBoolean() ? " ANY " : " ALL ")
                        + subquery.get();
            default -> field.sql() + " " + expressions.comparison() + " " + scalar(field.kind(), outer, depth);
        };
        return "(" + test + ")";
    }

    private String scalar(Kind kind, List<Field> outer, int depth) {
        From from = from(depth - 1);
        return "(SELECT " + expressions.aggregate(kind, from.fields(), true) + " FROM " + from.sql()
                + where(from.fields(), outer, depth - 1) + ")";
    }

    private From from(int depth) {
        From from = relation(depth, List.of());
        for (int joins = random.nextInt(depth + 2); joins > 0; joins--) {
            String kind = expressions.pick(List.of("", "", "", "LEFT ", "LEFT ", "RIGHT ", "FULL ", "CROSS "));
            From right = relation(depth, kind.equals("CROSS ") ? from.fields() : List.of());
            List<Field> both = concat(from.fields(), right.fields());
            String condition = kind.equals("CROSS ") ? "" : " ON " + link(from.fields(), right.fields());
            if (!condition.isEmpty() && random.nextInt(3) == 0) {
                condition += (random.nextInt(6) == 0 ? " OR " : " AND ") + expressions.of(Kind.BOOLEAN, both, 1);
            }
            from = new From(from.sql() + " " + kind + "JOIN " + right.sql() + condition, both);
        }
        return from;
    }

    private From relation(int depth, List<Field> lateral) {
        RandomSchema.Table table = expressions.pick(tables);
        if (depth > 0 && random.nextInt(4) == 0) {
            List<Kind> kinds = kinds();
            table = new RandomSchema.Table(
                    (lateral.isEmpty() ? "(" : "LATERAL (") + query(kinds, lateral, depth - 1) + ")", outputs(kinds));
        }
        String alias = "r" + aliases++;
        return new From(
                table.name() + " " + alias,
                table.fields().stream()
                        .map(field -> new Field(alias + "." + field.sql(), field.kind()))
                        .toList());
    }

    private static List<Field> concat(List<Field> first, List<Field> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
