package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.keyword;
import static dev.firn.sql.parser.ParseTrees.position;
import static dev.firn.sql.parser.Readers.each;

import dev.firn.sql.grammar.SqlParser.CommonTableContext;
import dev.firn.sql.grammar.SqlParser.LimitContext;
import dev.firn.sql.grammar.SqlParser.NameContext;
import dev.firn.sql.grammar.SqlParser.OrderByContext;
import dev.firn.sql.grammar.SqlParser.QueryContext;
import dev.firn.sql.grammar.SqlParser.QueryTermContext;
import dev.firn.sql.grammar.SqlParser.RowCountContext;
import dev.firn.sql.grammar.SqlParser.SelectContext;
import dev.firn.sql.grammar.SqlParser.SelectItemContext;
import dev.firn.sql.grammar.SqlParser.SetOperatorContext;
import dev.firn.sql.grammar.SqlParser.SortItemContext;
import dev.firn.sql.grammar.SqlParser.StarContext;
import dev.firn.sql.grammar.SqlParser.StarExcludeContext;
import dev.firn.sql.grammar.SqlParser.StarModifierContext;
import dev.firn.sql.grammar.SqlParser.StarRenameContext;
import dev.firn.sql.grammar.SqlParser.StarReplaceContext;
import dev.firn.sql.grammar.SqlParser.ValuesContext;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads queries. */
final class QueryReader {
    private final Readers readers;

    QueryReader(Readers readers) {
        this.readers = readers;
    }

    Query query(QueryContext tree) {
        Position position = position(tree);
        List<QueryTermContext> terms = tree.queryTerm();
        // TOP limits the rows after an ORDER BY that belongs to its SELECT.
        SelectContext only = terms.size() == 1 ? terms.getFirst().select() : null;
        Query query = only == null ? setOperations(terms, tree.setOperator()) : select(only);
        if (tree.orderBy() != null) {
            query = new Query.Ordered(query, orderBy(tree.orderBy()), position);
        }
        if (only != null) {
            query = top(query, only);
        }
        if (tree.limit() != null) {
            query = limit(query, tree.limit());
        }
        return tree.with() == null
                ? query
                : new Query.With(each(tree.with().commonTable(), this::commonTable), query, position);
    }

    Query.Values values(ValuesContext tree) {
        return new Query.Values(
                each(tree.valuesRow(), row -> readers.expressions().expressions(row.expression())), position(tree));
    }

    List<Query.SortItem> orderBy(@Nullable OrderByContext tree) {
        return tree == null ? List.of() : each(tree.sortItem(), this::sortItem);
    }

    Query.SelectItem selectItem(SelectItemContext tree) {
        if (tree.star() != null) {
            return new Query.SelectItem(star(tree.star()), null, "*");
        }
        return new Query.SelectItem(
                readers.expressions().expression(tree.expression()),
                tree.getChildCount() == 1 ? null : readers.names().name(tree),
                ParseTrees.text(tree.expression()));
    }

    Expression.Star star(StarContext tree) {
        Names names = readers.names();
        String pattern = null;
        List<String> excluded = new ArrayList<>();
        Map<String, Expression> replaced = new LinkedHashMap<>();
        Map<String, String> renamed = new LinkedHashMap<>();
        for (StarModifierContext modifier : tree.starModifier()) {
            List<String> columns = each(modifier.getRuleContexts(NameContext.class), names::name);
            switch (modifier) {
                case StarExcludeContext exclude -> {
                    excluded.addAll(columns);
                    excluded.addAll(names.list(exclude.nameList()));
                }
                case StarReplaceContext replace -> {
                    for (int index = 0; index < columns.size(); index++) {
                        replaced.put(columns.get(index), readers.expressions().expression(replace.expression(index)));
                    }
                }
                case StarRenameContext _ -> {
                    for (int index = 0; index < columns.size(); index += 2) {
                        renamed.put(columns.get(index), columns.get(index + 1));
                    }
                }
                default -> pattern = Literals.string(modifier.stop);
            }
        }
        return new Expression.Star(
                each(tree.name(), names::name), pattern, excluded, replaced, renamed, position(tree));
    }

    private Query.CommonTable commonTable(CommonTableContext tree) {
        Names names = readers.names();
        return new Query.CommonTable(
                names.name(tree.name()), names.list(tree.nameList()), query(tree.query()), position(tree));
    }

    /** INTERSECT binds more tightly than the others. */
    private Query setOperations(List<QueryTermContext> terms, List<SetOperatorContext> operators) {
        List<SetOperatorContext> loose = new ArrayList<>();
        List<Query> operands = new ArrayList<>();
        int start = 0;
        for (int index = 0; index <= operators.size(); index++) {
            if (index == operators.size() || !keyword(operators.get(index).kind).equals("INTERSECT")) {
                operands.add(chain(each(terms.subList(start, index + 1), this::term), operators.subList(start, index)));
                loose.addAll(operators.subList(index, Math.min(index + 1, operators.size())));
                start = index + 1;
            }
        }
        return chain(operands, loose);
    }

    /** A run of one operator becomes one node. */
    private static Query chain(List<Query> operands, List<SetOperatorContext> operators) {
        Query result = operands.getFirst();
        int runs = 0;
        int next = 0;
        while (next < operators.size()) {
            SetOperatorContext operator = operators.get(next);
            List<Query> inputs = new ArrayList<>(List.of(result));
            while (next < operators.size() && operators.get(next).getText().equalsIgnoreCase(operator.getText())) {
                inputs.add(operands.get(++next));
            }
            if (++runs > ParseTrees.MAX_NESTING) {
                throw ParseTrees.tooDeep(position(operator));
            }
            String kind = keyword(operator.kind).replace("MINUS", "EXCEPT");
            result = new Query.SetOperation(
                    Query.SetOperator.valueOf(kind),
                    operator.all != null,
                    operator.byName != null,
                    inputs,
                    position(operator));
        }
        return result;
    }

    private Query term(QueryTermContext tree) {
        if (tree.select() != null) {
            return top(select(tree.select()), tree.select());
        }
        return tree.values() != null ? values(tree.values()) : query(tree.query());
    }

    private Query select(SelectContext tree) {
        ExpressionReader expressions = readers.expressions();
        return new Query.Select(
                tree.distinct != null,
                each(tree.selectItem(), this::selectItem),
                readers.from().optional(tree.relations()),
                expressions.optional(tree.where),
                tree.groupBy() == null ? null : new GroupingReader(expressions).grouping(tree.groupBy()),
                expressions.optional(tree.having),
                expressions.optional(tree.qualify),
                position(tree));
    }

    private static Query top(Query query, SelectContext tree) {
        return tree.top == null
                ? query
                : new Query.Limited(query, ExpressionReader.literal(tree.top), null, position(tree.top));
    }

    private Query limit(Query query, LimitContext tree) {
        RowCountContext count = tree.fetch() == null ? tree.count : tree.fetch().rowCount();
        return new Query.Limited(
                query,
                count == null ? null : readers.expressions().rowCount(count),
                tree.offset == null ? null : readers.expressions().rowCount(tree.offset),
                position(tree));
    }

    private Query.SortItem sortItem(SortItemContext tree) {
        return new Query.SortItem(
                tree.expression() == null
                        ? Expression.Star.plain(position(tree))
                        : readers.expressions().expression(tree.expression()),
                tree.descending != null,
                (tree.first == null && tree.last == null) ? null : tree.first != null);
    }
}
