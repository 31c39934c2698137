package dev.firn.sql.parser;

import dev.firn.sql.grammar.SqlParser.ExplainContext;
import dev.firn.sql.grammar.SqlParser.StatementContext;
import dev.firn.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The readers that turn one text's parse tree into a syntax tree. They call each other through this. */
final class Readers {
    private final ParseOptions options;
    private final Names names;
    private final ExpressionReader expressions = new ExpressionReader(this);
    private final CallReader calls = new CallReader(this);
    private final QueryReader queries = new QueryReader(this);
    private final FromReader from = new FromReader(this);

    Readers(ParseTrees trees, ParseOptions options) {
        this.options = options;
        this.names = new Names(trees, options);
    }

    Statement statement(StatementContext tree) {
        if (tree.query() != null) {
            return queries.query(tree.query());
        } else if (tree.change() != null) {
            return new ChangeReader(this).change(tree.change());
        } else if (tree.command() != null) {
            return new CommandReader(this).command(tree.command());
        }
        ExplainContext explain = tree.explain();
        return new Statement.Explain(
                explain.format == null ? "TABULAR" : ParseTrees.keyword(explain.format),
                explain.query() != null
                        ? queries.query(explain.query())
                        : new ChangeReader(this).change(explain.change()));
    }

    ParseOptions options() {
        return options;
    }

    Names names() {
        return names;
    }

    ExpressionReader expressions() {
        return expressions;
    }

    CallReader calls() {
        return calls;
    }

    QueryReader queries() {
        return queries;
    }

    FromReader from() {
        return from;
    }

    static <T, R> List<R> each(List<T> trees, Function<T, R> reader) {
        List<R> results = new ArrayList<>(trees.size());
        for (T tree : trees) {
            results.add(reader.apply(tree));
        }
        return results;
    }
}
