package dev.firn.sql.bind.scope;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.registry.NearNames;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names that an expression can use. */
public final class Scope {
    private final List<Field> fields;
    private final Map<String, List<Field>> byName;
    private final @Nullable Correlation outer;
    private final Aliases aliases;
    private final Predicate<String> aliasWins;
    private final Map<String, Expr> lambdaParameters;

    /** The columns of a select list, by name. */
    public interface Aliases {
        @Nullable
        Expr find(QualifiedName name);
    }

    public Scope(List<Field> fields, @Nullable Correlation outer) {
        this(fields, new HashMap<>(), outer, _ -> null, _ -> false, Map.of());
        for (Field field : fields) {
            byName.computeIfAbsent(field.name(), _ -> new ArrayList<>(1)).add(field);
        }
    }

    private Scope(
            List<Field> fields,
            Map<String, List<Field>> byName,
            @Nullable Correlation outer,
            Aliases aliases,
            Predicate<String> aliasWins,
            Map<String, Expr> lambdaParameters) {
        this.fields = fields;
        this.byName = byName;
        this.outer = outer;
        this.aliases = aliases;
        this.aliasWins = aliasWins;
        this.lambdaParameters = lambdaParameters;
    }

    /** {@code wins} says for which names an alias comes before a column. */
    public Scope withAliases(Aliases selected, Predicate<String> wins) {
        return new Scope(fields, byName, outer, selected, wins, lambdaParameters);
    }

    public Scope columnsFirst() {
        return withAliases(aliases, _ -> false);
    }

    public Scope withLambdaParameters(Map<String, Expr> parameters) {
        Map<String, Expr> all = new HashMap<>(lambdaParameters);
        all.putAll(parameters);
        return new Scope(fields, byName, outer, aliases, aliasWins, all);
    }

    public boolean isInLambda() {
        return !lambdaParameters.isEmpty();
    }

    /** Looks here, and then in the enclosing queries. */
    public @Nullable Expr find(QualifiedName name) {
        Expr value = findHere(name);
        return value != null ? value : findOutside(name);
    }

    @Nullable
    Expr findOutside(QualifiedName name) {
        return outer == null ? null : outer.find(name);
    }

    @Nullable
    Expr findHere(QualifiedName name) {
        if (name.isSimple() && lambdaParameters.containsKey(name.last())) {
            return lambdaParameters.get(name.last());
        }
        List<Field> matches = matches(name);
        if (name.isSimple() && (matches.size() != 1 || aliasWins.test(name.last()))) {
            Expr alias = aliases.find(name);
            if (alias != null) {
                return alias;
            }
        }
        return matches.isEmpty() ? null : field(name).value();
    }

    /** The one column of that name in FROM. */
    public Field field(QualifiedName name) {
        List<Field> matches = matches(name);
        if (matches.size() != 1) {
            throw matches.isEmpty() ? unknown(name) : ambiguous(name);
        }
        return matches.getFirst();
    }

    public List<Field> matches(QualifiedName name) {
        List<Field> matches = new ArrayList<>(1);
        for (Field field : byName.getOrDefault(name.last(), List.of())) {
            if (field.answersTo(name.qualifier())) {
                matches.add(field);
            }
        }
        return matches;
    }

    /** What {@code qualifier.*} stands for. */
    public List<Field> all(List<String> qualifier) {
        return fields.stream().filter(field -> field.answersTo(qualifier)).toList();
    }

    public FirnException unknown(QualifiedName name) {
        Set<String> candidates = new HashSet<>();
        for (Field field : fields) {
            boolean qualify = !name.isSimple() && !field.qualifier().isEmpty();
            String upper = field.name().toUpperCase(Locale.ROOT);
            String written = upper.equals(field.name()) ? upper : '"' + field.name() + '"';
            candidates.add(qualify ? field.qualifier().getLast() + "." + written : written);
        }
        String quoted = '"' + name.last().toUpperCase(Locale.ROOT) + '"';
        String hint = candidates.stream()
                .filter(quoted::equalsIgnoreCase)
                .findAny()
                .map(exact -> ". Did you mean " + exact + "?")
                .orElseGet(() -> NearNames.hint(name.toString(), candidates).replaceFirst("^ ", ". "));
        return name.position().error(ErrorCode.INVALID_IDENTIFIER, "invalid identifier '" + name + "'" + hint);
    }

    public static FirnException ambiguous(QualifiedName name) {
        return name.position().error(ErrorCode.AMBIGUOUS_COLUMN, "ambiguous column name '" + name + "'");
    }
}
