package dev.firn.functions.pattern;

import dev.firn.columnar.encoding.TextSearch;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.routine.Routine;
import dev.firn.functions.string.CaseConversion;
import dev.firn.functions.string.Searching;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a column's text must hold for a condition to be true. Such a condition never fails, and is NULL only where the text is. */
public final class RequiredParts {
    /** Each takes a pass over the text. */
    private static final int MAX_ALTERNATIVES = 6;

    private static final String LIKE = Routine.id(Like.class, "like");
    private static final String CONTAINS = Routine.id(Searching.class, "contains");
    private static final String FOLD = Routine.id(CaseConversion.class, "fold");

    /** Characters beyond ASCII fold to these letters, and so cannot be found by their bytes. */
    private static final String UNSAFE_IN_ANY_CASE = "[iks[^\\p{ASCII}]]";

    private RequiredParts() {}

    /** For a condition on one column, whose text must hold one of these. There are none if nothing is known. */
    public static List<TextSearch.Wanted> of(Expr condition) {
        List<Expr> alternatives = condition instanceof Expr.Or(List<Expr> operands) ? operands : List.of(condition);
        List<TextSearch.Wanted> parts =
                alternatives.stream().flatMap(each -> longest(each).stream()).toList();
        return parts.size() == alternatives.size() && parts.size() <= MAX_ALTERNATIVES ? parts : List.of();
    }

    private static Optional<TextSearch.Wanted> longest(Expr condition) {
        if (!(condition instanceof Expr.Call call)
                || !(call.routine().equals(LIKE) || call.routine().equals(CONTAINS))
                || !(call.arguments().get(1) instanceof Expr.Literal(Bytes argument, DataType _))) {
            return Optional.empty();
        }
        Expr text = call.arguments().getFirst();
        boolean anyCase = text instanceof Expr.Call inner && inner.routine().equals(FOLD);
        Expr read = anyCase ? ((Expr.Call) text).arguments().getFirst() : text;
        if (Exprs.copiedColumn(read).isEmpty()) {
            return Optional.empty();
        }
        Stream<Bytes> parts =
                call.routine().equals(LIKE) ? LikePattern.of(argument).plainParts() : Stream.of(argument);
        return (anyCase
                        ? parts.flatMap(part -> Stream.of(part.toString().split(UNSAFE_IN_ANY_CASE, -1))
                                .map(Bytes::of))
                        : parts)
                .filter(part -> part.length() > 1)
                .max(Comparator.comparingInt(Bytes::length))
                .map(part -> new TextSearch.Wanted(part, anyCase));
    }
}
