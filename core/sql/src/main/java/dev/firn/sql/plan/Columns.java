package dev.firn.sql.plan;

import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Let;
import dev.firn.functions.expression.Exprs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sets of columns, as sets of their ids. The names that a {@link Let} binds are left out. */
public final class Columns {
    private Columns() {}

    public static BitSet of(Collection<Column> columns) {
        BitSet ids = new BitSet();
        for (Column column : columns) {
            ids.set(column.id());
        }
        return ids;
    }

    public static BitSet output(Plan plan) {
        return of(plan.output());
    }

    public static BitSet readBy(Expr expr) {
        BitSet ids = new BitSet();
        addRead(expr, ids);
        return ids;
    }

    public static BitSet readBy(List<? extends Expr> expressions) {
        BitSet ids = new BitSet();
        for (Expr expr : expressions) {
            addRead(expr, ids);
        }
        return ids;
    }

    public static void addRead(Expr expr, BitSet ids) {
        if (expr instanceof Column column) {
            if (column.id() >= 0) {
                ids.set(column.id());
            }
            return;
        }
        for (Expr child : Exprs.children(expr)) {
            addRead(child, ids);
        }
        if (expr instanceof Let let && let.name().id() >= 0) {
            ids.clear(let.name().id());
        }
    }

    public static boolean reads(Expr expr, BitSet ids) {
        return Exprs.anyNode(expr, node -> node instanceof Column column && column.id() >= 0 && ids.get(column.id()));
    }

    public static boolean readsOnly(Expr expr, BitSet ids) {
        BitSet read = readBy(expr);
        read.andNot(ids);
        return read.isEmpty();
    }

    /** Those of the columns that are in the set, in their order. */
    public static List<Column> within(List<Column> columns, BitSet ids) {
        List<Column> kept = new ArrayList<>();
        for (Column column : columns) {
            if (ids.get(column.id())) {
                kept.add(column);
            }
        }
        return kept;
    }

    public static List<Column> union(Collection<Column> first, Collection<Column> second) {
        Set<Column> all = new LinkedHashSet<>(first);
        all.addAll(second);
        return List.copyOf(all);
    }

    /** A NULL of each column's type. */
    public static List<Expr> nulls(List<Column> columns) {
        return columns.stream().<Expr>map(column -> Calls.nullOf(column.type())).toList();
    }

    /** The columns that any operator of the plan defines. */
    public static BitSet definedIn(Plan plan) {
        BitSet ids = new BitSet();
        Plans.forEach(
                plan,
                node -> PlanExpressions.map(node, expr -> expr, column -> {
                    ids.set(column.id());
                    return column;
                }));
        return ids;
    }

    /** The columns that a subquery reads from the queries around it. */
    public static BitSet outerOf(Plan plan) {
        BitSet ids = new BitSet();
        Plans.forEach(plan, node -> PlanExpressions.of(node).forEach(expr -> addRead(expr, ids)));
        ids.andNot(definedIn(plan));
        return ids;
    }

    /** The expression with each column that the map knows, by id, replaced. */
    public static Expr substitute(Expr expr, Map<Integer, ? extends Expr> replacements) {
        if (expr instanceof Column column) {
            Expr replacement = replacements.get(column.id());
            return replacement == null ? column : replacement;
        } else if (expr instanceof Let let
                && replacements.containsKey(let.name().id())) {
            Map<Integer, Expr> unshadowed = new HashMap<>(replacements);
            unshadowed.remove(let.name().id());
            return new Let(let.name(), substitute(let.value(), replacements), substitute(let.body(), unshadowed));
        }
        return Exprs.mapChildren(expr, child -> substitute(child, replacements));
    }

    public static List<Expr> substitute(List<Expr> expressions, Map<Integer, ? extends Expr> replacements) {
        List<Expr> replaced = new ArrayList<>(expressions.size());
        for (Expr expr : expressions) {
            replaced.add(substitute(expr, replacements));
        }
        return replaced;
    }

    /** Maps each column's id to what stands at the same position in the other list. */
    public static <T extends Expr> Map<Integer, T> byPosition(List<Column> columns, List<T> replacements) {
        Map<Integer, T> mapping = new HashMap<>();
        for (int position = 0; position < columns.size(); position++) {
            mapping.put(columns.get(position).id(), replacements.get(position));
        }
        return mapping;
    }
}
