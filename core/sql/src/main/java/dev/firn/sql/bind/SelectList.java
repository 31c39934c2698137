package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Scope;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a SELECT, and how its other clauses refer to them. */
final class SelectList implements Scope.Aliases {
    private final Block block;
    private final List<Field> fields = new ArrayList<>();
    private final Map<String, Set<Expr>> byName = new HashMap<>();
    private final Map<Expr, Expr> reusable = new HashMap<>();

    SelectList(Block block) {
        this.block = block;
    }

    List<Field> fields() {
        return fields;
    }

    void add(Query.SelectItem item, ExpressionBinder binder) {
        if (item.expression() instanceof Expression.Star star) {
            fields.addAll(Stars.expand(star, binder));
            return;
        }
        Field field = field(item, binder);
        if (item.alias() != null) {
            // Every use of the alias must see the same random number.
            Expr value = ExprTraits.isVolatile(field.value()) ? block.reusable(field.value()) : field.value();
            field = field.named(item.alias()).withValue(value);
            name(field);
        }
        fields.add(field);
    }

    /** The clauses after WHERE can also use the names of columns that have no alias. */
    void nameAll() {
        fields.forEach(this::name);
    }

    private void name(Field field) {
        byName.computeIfAbsent(field.name(), _ -> new HashSet<>()).add(field.value());
    }

    private static Field field(Query.SelectItem item, ExpressionBinder binder) {
        Expr value = binder.bind(item.expression());
        if (item.expression() instanceof Expression.Name(QualifiedName name) && !ExprTraits.isVolatile(value)) {
            List<Field> matches = binder.scope().matches(name);
            return matches.size() == 1 ? matches.getFirst() : Field.of(name.last(), value);
        } else if (item.expression() instanceof Expression.Name(QualifiedName name)) {
            return Field.of(name.last(), value);
        } else if (item.expression() instanceof Expression.Positional column) {
            return binder.positional(column).named("$" + column.number());
        }
        boolean neverNull = (value instanceof Literal literal && literal.value() != null)
                || (item.expression() instanceof Expression.Call call
                        && call.name().last().equals("COUNT"));
        return new Field(item.text().toUpperCase(Locale.ROOT), value, List.of(), false, !neverNull, List.of());
    }

    @Override
    public @Nullable Expr find(QualifiedName name) {
        Expr value = value(name);
        return value == null ? null : reusable.computeIfAbsent(value, block::reusable);
    }

    boolean isAggregate(String name) {
        return byName.getOrDefault(name, Set.of()).stream().anyMatch(value -> block.uses(value, Block.Kind.AGGREGATE));
    }

    private @Nullable Expr value(QualifiedName name) {
        Set<Expr> values = name.isSimple() ? byName.get(name.last()) : null;
        if (values != null && values.size() > 1) {
            throw Scope.ambiguous(name);
        }
        return values == null ? null : values.iterator().next();
    }

    /** A key of GROUP BY or ORDER BY, where a number is the position of a column. */
    Expr key(Expression key, boolean aliasWins, ExpressionBinder binder) {
        if (key instanceof Expression.Constant constant
                && constant.value() instanceof Literal(Int128 number, DataType type)
                && type.kind() == TypeKind.NUMBER
                && type.scale() == 0) {
            if (!number.fitsLong() || number.low() < 1 || number.low() > fields.size()) {
                throw key.position()
                        .error(
                                ErrorCode.INVALID_IDENTIFIER,
                                "There is no column " + number + ": the query has " + fields.size() + ".");
            }
            return fields.get((int) number.low() - 1).value();
        } else if (key instanceof Expression.Name(QualifiedName name)
                && (aliasWins || binder.scope().matches(name).size() != 1)) {
            return Objects.requireNonNullElseGet(value(name), () -> binder.bind(key));
        }
        return binder.bind(key);
    }
}
