package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.call.Calls;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Scope;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spells out a star and its modifiers. */
final class Stars {
    private Stars() {}

    static List<Field> expand(Expression.Star star, ExpressionBinder binder) {
        List<Field> all = binder.scope().all(star.qualifier());
        Position position = star.position();
        if (all.isEmpty() && !star.qualifier().isEmpty()) {
            throw position.error(
                    ErrorCode.TABLE_NOT_FOUND,
                    "Object '" + String.join(".", star.qualifier()) + "' is not in the FROM clause.");
        }
        binder.context().count(all.size(), position);
        Set<String> excluded = new HashSet<>(star.excluded());
        check(excluded, all, position);
        List<Field> kept = all.stream()
                .filter(field -> !excluded.contains(field.name()) && matches(field, star.pattern(), binder))
                .toList();
        if (kept.isEmpty()) {
            throw position.error(ErrorCode.WRONG_COLUMN_COUNT, "The star stands for no columns.");
        }
        check(star.replaced().keySet(), kept, position);
        check(star.renamed().keySet(), kept, position);
        List<Field> fields = new ArrayList<>(kept.size());
        for (Field field : kept) {
            Expression replacement = star.replaced().get(field.name());
            String name = star.renamed().getOrDefault(field.name(), field.name());
            fields.add(replacement == null ? field.named(name) : Field.of(name, binder.bind(replacement)));
        }
        return fields;
    }

    private static boolean matches(Field field, @Nullable String pattern, ExpressionBinder binder) {
        return pattern == null
                || Interpreter.isTrue(Interpreter.evaluate(
                        binder.context().functions().call("ILIKE", Calls.text(field.name()), Calls.text(pattern))));
    }

    private static void check(Set<String> names, List<Field> fields, Position position) {
        if (!names.isEmpty()) {
            Scope scope = new Scope(
                    fields.stream().map(field -> field.qualified(List.of())).toList(), null);
            names.forEach(name -> scope.field(new QualifiedName(List.of(name), position)));
        }
    }
}
