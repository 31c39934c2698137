package dev.firn.sql.bind.scope;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.routine.Routine;
import dev.firn.functions.string.Concatenation;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One grouping: rewrites expressions over its input into expressions over its output, and then builds its plan. */
public final class Aggregation {
    private static final String CONCATENATION = Routine.id(Concatenation.class, "concat");

    private final BindContext context;
    private final Block before;
    private final Block after;
    private final Set<Column> inputColumns;
    private final Function<Column, FirnException> notGrouped;
    private final List<Set<Expr>> sets = new ArrayList<>();
    private final Column setNumber;
    /** The column in which each key goes into the aggregation. */
    private final Map<Expr, Column> keys = new LinkedHashMap<>();

    private final Map<Expr.Aggregate, Column> measures = new LinkedHashMap<>();
    /** For the keys whose equal values can differ in their bits: one of each group's values. */
    private final Map<Column, Measure> representatives = new LinkedHashMap<>();

    public Aggregation(
            BindContext context,
            Block before,
            Plan input,
            List<List<Expr>> groupingSets,
            Function<Column, FirnException> notGrouped) {
        this.context = context;
        this.before = before;
        this.after = new Block(context);
        this.inputColumns = new HashSet<>(input.output());
        this.notGrouped = notGrouped;
        this.setNumber = context.newColumn(DataType.COUNT);
        for (List<Expr> set : groupingSets) {
            sets.add(new HashSet<>());
            for (Expr written : set) {
                Expr key = bare(written);
                sets.getLast().add(key);
                keys.computeIfAbsent(
                        key,
                        _ -> key instanceof Column column && groupingSets.size() == 1 && inputColumns.contains(column)
                                ? column
                                : context.newColumn(key.type()));
            }
        }
        for (Column key : keys.values()) {
            if (!context.casts().groupingKey(key).equals(key)) {
                Expr any = context.functions().aggregate("ANY_VALUE", List.of(key), false, List.of(), false);
                representatives.put(key, new Measure(context.newColumn(key.type()), (Expr.Aggregate) any));
            }
        }
    }

    /** The distinct rows of a whole query. */
    public static Rows distinct(Rows rows, BindContext context) {
        Aggregation grouping = new Aggregation(
                context, new Block(context), rows.plan(), List.of(rows.columns()), Aggregation::unexpected);
        List<Field> fields = grouping.liftFields(rows.fields());
        return Rows.project(grouping.plan(rows.plan()), fields, context);
    }

    /** For a grouping whose keys cover every column that is lifted. */
    public static FirnException unexpected(Column column) {
        return ErrorCode.INTERNAL.error("Not a grouping key: " + column);
    }

    /** Holds what lifted expressions still need. */
    public Block after() {
        return after;
    }

    public List<Field> liftFields(List<Field> fields) {
        return fields.stream()
                .map(field -> (sets.size() == 1 ? field : field.orNull()).withValue(lift(field.value())))
                .toList();
    }

    public Expr lift(Expr value) {
        if (value instanceof Literal) {
            return value;
        } else if (keys.containsKey(value)) {
            Column key = keys.get(value);
            Measure any = representatives.get(key);
            return any == null ? key : any.column();
        } else if (value instanceof Expr.Aggregate call) {
            return measures.computeIfAbsent(call, _ -> context.newColumn(call.type()));
        } else if (value instanceof Column column) {
            return liftColumn(column);
        }
        return Exprs.mapChildren(withKeysWhole(value), this::lift);
    }

    /** Nested concatenations are one call, in which a key such as {@code a || b} is only a run of arguments. */
    private Expr withKeysWhole(Expr value) {
        if (!(value instanceof Expr.Call call && call.routine().equals(CONCATENATION))) {
            return value;
        }
        List<Expr> parts = new ArrayList<>(call.arguments());
        for (Expr key : keys.keySet()) {
            if (key instanceof Expr.Call run
                    && run.routine().equals(CONCATENATION)
                    && run.arguments().size() > 1) {
                for (int start; (start = Collections.indexOfSubList(parts, run.arguments())) >= 0; ) {
                    parts.subList(start + 1, start + run.arguments().size()).clear();
                    parts.set(start, key);
                }
            }
        }
        return Exprs.withChildren(call, parts);
    }

    private Expr liftColumn(Column column) {
        Block.Deferred deferred = before.deferred(column);
        if (deferred == null) {
            if (inputColumns.contains(column)) {
                throw notGrouped.apply(column);
            }
        } else if (deferred.kind() == Block.Kind.AGGREGATE) {
            return groupingBits(deferred.inputs());
        } else if (after.deferred(column) == null) {
            List<Assignment> inputs = deferred.inputs().stream()
                    .map(input -> new Assignment(input.column(), lift(input.value())))
                    .toList();
            after.defer(column, deferred.kind(), inputs, deferred.operator());
        }
        return column;
    }

    /** GROUPING: a bit for each argument, set where the row's grouping set lacks it. */
    private Expr groupingBits(List<Assignment> arguments) {
        List<Expr.When> branches = new ArrayList<>();
        for (Set<Expr> set : sets) {
            long bits = 0;
            for (Assignment argument : arguments) {
                if (!keys.containsKey(bare(argument.value()))) {
                    throw ErrorCode.INVALID_GROUP_BY.error(
                            "SQL compilation error:\nEach argument of GROUPING must be a GROUP BY expression.");
                }
                bits = bits * 2 + (set.contains(bare(argument.value())) ? 0 : 1);
            }
            Expr isThisSet = new Expr.Compare(Comparison.EQUAL, setNumber, count(branches.size()));
            branches.add(new Expr.When(isThisSet, count(bits)));
        }
        Expr last = branches.removeLast().result();
        return branches.isEmpty() ? last : new Expr.Case(branches, last, DataType.COUNT);
    }

    /** Call it once every expression has been lifted. */
    public Plan plan(Plan input) {
        List<Expr> needed = new ArrayList<>(keys.keySet());
        needed.addAll(measures.keySet());
        Plan plan = before.provide(input, needed);
        List<Measure> calls = new ArrayList<>();
        measures.forEach((call, column) -> calls.add(new Measure(column, call)));
        List<Column> groupBy = new ArrayList<>();
        if (sets.size() == 1) {
            List<Assignment> computed = new ArrayList<>();
            keys.forEach((key, column) -> computed.add(new Assignment(column, key)));
            computed.removeIf(assignment -> assignment.column().equals(assignment.value()));
            plan = Plans.extend(plan, computed);
        } else {
            plan = expand(plan, calls);
            groupBy.add(setNumber);
        }
        List<Assignment> converted = new ArrayList<>();
        keys.values()
                .forEach(key -> groupBy.add(context.columnFor(context.casts().groupingKey(key), converted)));
        calls.addAll(representatives.values());
        return new Plan.Aggregate(Plans.extend(plan, converted), groupBy, calls);
    }

    /**
     * Repeats each row for each set. The empty set gives a row even when there is no input, so it also gets one row of
     * NULLs, which aggregates ignore. The calls are changed to read the result.
     */
    private Plan expand(Plan input, List<Measure> calls) {
        Map<Expr, Column> arguments = new LinkedHashMap<>();
        calls.replaceAll(measure -> {
            Expr.Aggregate call = measure.call().arguments().isEmpty()
                    ? (Expr.Aggregate)
                            context.functions().aggregate("COUNT", List.of(setNumber), false, List.of(), false)
                    : measure.call();
            List<Expr> read = new ArrayList<>();
            for (Expr argument : call.arguments()) {
                Expr value = argument.equals(setNumber) ? count(1) : argument;
                boolean isOption = value instanceof Literal && !read.isEmpty();
                read.add(isOption ? value : arguments.computeIfAbsent(value, _ -> context.newColumn(value.type())));
            }
            return new Measure(measure.column(), (Expr.Aggregate) Exprs.withChildren(call, read));
        });
        List<Column> output = new ArrayList<>(List.of(setNumber));
        output.addAll(keys.values());
        output.addAll(arguments.values());
        List<Assignment> computed = new ArrayList<>();
        Map<Expr, Column> once = new HashMap<>();
        Function<Expr, Expr> column = value -> once.computeIfAbsent(value, _ -> context.columnFor(value, computed));
        List<List<Expr>> variants = new ArrayList<>();
        List<List<Expr>> blanks = new ArrayList<>();
        for (Set<Expr> set : sets) {
            List<Expr> variant = new ArrayList<>(List.of(count(variants.size())));
            keys.keySet().forEach(key -> variant.add(set.contains(key) ? column.apply(key) : Calls.nullOf(key.type())));
            if (set.isEmpty()) {
                blanks.add(new ArrayList<>(variant));
                arguments.keySet().forEach(argument -> blanks.getLast().add(Calls.nullOf(argument.type())));
            }
            arguments.keySet().forEach(argument -> variant.add(column.apply(argument)));
            variants.add(variant);
        }
        Plan extended = Plans.extend(input, computed);
        if (blanks.isEmpty()) {
            return new Plan.Expand(extended, output, variants);
        }
        return new Plan.UnionAll(
                List.of(
                        new Plan.Expand(extended, context.newColumns(output), variants),
                        new Plan.Values(context.newColumns(output), blanks)),
                output);
    }

    /** Casts that keep the bits merge with each other, so keys are matched without them. */
    private static Expr bare(Expr key) {
        return key instanceof Expr.Retype retype ? retype.operand() : key;
    }

    private static Literal count(long value) {
        return new Literal(Int128.of(value), DataType.COUNT);
    }
}
