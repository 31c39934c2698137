package dev.firn.reclusterer.key;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.session.SessionSettings;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.sql.bind.Binder;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.parser.ParseOptions;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The expressions that a table is sorted on. They are bound with default settings, whoever defined them.
 *
 * @param texts as they were written
 * @param columnIds the columns that they read, under the names of that time, so that a rename changes nothing
 */
public record ClusteringKey(List<String> texts, Map<String, Integer> columnIds) {
    public static final String PROPERTY = "CLUSTER_BY";

    /** What SUSPEND and RESUME set: the id of the table that is resumed, which a clone's is not, or else anything. */
    public static final String RESUMED_PROPERTY = "RECLUSTERING_RESUMED";

    public static final String SUSPENDED = "NONE";

    private static final int MAX_EXPRESSIONS = 32;

    /** A string, or a name that is neither a function's nor a step in a path or a type. */
    private static final Pattern WORD = Pattern.compile(
            "'(?:[^'\\\\]|\\\\.)*+'|(?<![\\w$:.])(?<name>\"(?:[^\"]|\"\")*+\"|[A-Za-z_][\\w$]*+)(?!\\s*\\()");

    /** Checks the expressions against the columns. */
    public static ClusteringKey define(List<String> texts, List<TableColumn> columns) {
        if (texts.size() > MAX_EXPRESSIONS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "A clustering key can have at most " + MAX_EXPRESSIONS + " expressions.");
        }
        Map<String, Integer> used = new TreeMap<>();
        List<Expr> exprs = bind(texts, columns);
        for (int index = 0; index < exprs.size(); index++) {
            Expr expr = exprs.get(index);
            String fault = expr.type().kind().isSemiStructured()
                    ? "is of type " + expr.type() + ". Cast it to another type"
                    : ExprTraits.isVolatile(expr)
                            ? "does not always give the same value"
                            : Exprs.columns(expr).isEmpty() ? "reads no column" : null;
            if (fault != null) {
                throw ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\nThe clustering key's expression '"
                        + texts.get(index) + "' " + fault + ".");
            }
            Exprs.columns(expr)
                    .forEach(read -> used.put(
                            columns.get(read.id()).name(),
                            columns.get(read.id()).id()));
        }
        return new ClusteringKey(texts, used);
    }

    /** A clone of the past may lack a column of the key, and then has none. */
    public static Optional<ClusteringKey> of(CatalogObject table) {
        return Optional.ofNullable(table.properties().get(PROPERTY))
                .map(stored -> StoredJson.read(stored, ClusteringKey.class))
                .filter(key ->
                        table.columns().stream().map(TableColumn::id).toList().containsAll(key.columnIds.values()));
    }

    /** A clone starts suspended, since reclustering would end its sharing of files. */
    public static boolean isAutomatic(CatalogObject table) {
        String resumed = table.properties().get(RESUMED_PROPERTY);
        boolean isClone = table.creation().cloneGroupId() != table.id();
        return of(table).isPresent() && (resumed == null ? !isClone : resumed.equals(Long.toString(table.id())));
    }

    public String stored() {
        return StoredJson.write(this);
    }

    /** As in {@code LINEAR(ORDER_DATE, lower(NAME))}, with today's names. */
    public String display(List<TableColumn> columns) {
        Map<Integer, String> names = columns.stream().collect(Collectors.toMap(TableColumn::id, TableColumn::name));
        return "LINEAR("
                + WORD.matcher(String.join(", ", texts)).replaceAll(word -> {
                    String name = word.group("name");
                    Integer id = name == null
                            ? null
                            : columnIds.get(
                                    name.startsWith("\"")
                                            ? name.substring(1, name.length() - 1)
                                                    .replace("\"\"", "\"")
                                            : name.toUpperCase(Locale.ROOT));
                    return Matcher.quoteReplacement(
                            id == null ? word.group() : Parser.spell(Objects.requireNonNull(names.get(id))));
                })
                + ")";
    }

    /** The expressions, in which a column's id is its place among the table's. */
    public List<Expr> bind(List<TableColumn> columns) {
        Map<Integer, String> oldNames = new HashMap<>();
        columnIds.forEach((name, id) -> oldNames.put(id, name));
        return bind(
                texts,
                columns.stream()
                        .map(column -> column.withName(oldNames.getOrDefault(column.id(), "")))
                        .toList());
    }

    private static List<Expr> bind(List<String> texts, List<TableColumn> columns) {
        List<RelationColumn> scope = columns.stream()
                .map(column -> new RelationColumn(column.id(), column.name(), column.type(), true, null))
                .toList();
        return texts.stream()
                .map(text -> new Binder(new NoObjects(), SessionSettings.DEFAULTS, List.of(), false)
                        .expression(Parser.expression(text, ParseOptions.DEFAULT), scope))
                .toList();
    }

    /** The same rows sorted on the key. The plan gives the table's columns in order. */
    public Plan sort(Plan rows, List<TableColumn> columns) {
        List<Column> output = rows.output();
        int firstFreeId = Columns.definedIn(rows).length();
        Map<Integer, Expr> inputs = new HashMap<>();
        for (int place = 0; place < columns.size(); place++) {
            inputs.put(place, output.get(place));
        }
        List<Plan.Assignment> computed = new ArrayList<>();
        List<Plan.SortKey> keys = new ArrayList<>();
        for (Expr bound : bind(columns)) {
            Expr expr = Columns.substitute(bound, inputs);
            if (!(expr instanceof Column)) {
                computed.add(new Plan.Assignment(new Column(firstFreeId + computed.size(), expr.type()), expr));
            }
            keys.add(new Plan.SortKey(
                    expr instanceof Column plain ? plain : computed.getLast().column(), false, false));
        }
        return Plans.select(new Plan.Sort(Plans.extend(rows, computed), keys), output);
    }
}
