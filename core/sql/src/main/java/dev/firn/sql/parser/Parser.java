package dev.firn.sql.parser;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.grammar.SqlLexer;
import dev.firn.sql.grammar.SqlParser;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** The way in to parsing. Safe for any number of threads. */
public final class Parser {
    private Parser() {}

    public static Statement statement(String sql, ParseOptions options) {
        ParseTrees trees = new ParseTrees(sql);
        SqlParser.StatementContext tree =
                trees.parse(SqlParser::singleStatement).statement();
        return new Readers(trees, options).statement(tree);
    }

    public static Expression expression(String sql, ParseOptions options) {
        ParseTrees trees = new ParseTrees(sql);
        SqlParser.ExpressionContext tree =
                trees.parse(SqlParser::singleExpression).expression();
        return new Readers(trees, options).expressions().expression(tree);
    }

    /** The body of a SQL function. One that is a query comes back as a subquery. */
    public static Expression functionBody(String sql, ParseOptions options) {
        ParseTrees trees = new ParseTrees(sql);
        SqlParser.FunctionBodyContext tree = trees.parse(SqlParser::functionBody);
        Readers readers = new Readers(trees, options);
        return tree.query() == null
                ? readers.expressions().expression(tree.expression())
                : new Expression.Subquery(readers.queries().query(tree.query()), Position.START);
    }

    /** An object's name given as text, such as {@code sales."Orders"}. */
    public static QualifiedName name(String text, ParseOptions options) {
        return Names.parse(text, options);
    }

    /** A stage and a path in it, such as {@code @files/2024/}. */
    public static StageCommand.Location location(String text, ParseOptions options) {
        return StageReader.location(text, options, Position.START);
    }

    /** One overload of a function. */
    public record FunctionName(QualifiedName name, List<DataType> argumentTypes) {}

    /** Reads text such as {@code area(int, int)}. */
    public static FunctionName functionName(String text, ParseOptions options) {
        ParseTrees trees = new ParseTrees(text);
        SqlParser.SingleFunctionContext tree = trees.parse(SqlParser::singleFunction);
        Readers readers = new Readers(trees, options);
        return new FunctionName(
                readers.names().qualified(tree.qualifiedName()),
                new DefinitionReader(readers).argumentTypes(tree.argumentTypes()));
    }

    /** A name as SQL, in quotes if it needs them. */
    public static String spell(String name) {
        try {
            if (name(name, ParseOptions.DEFAULT).parts().equals(List.of(name))) {
                return name;
            }
        } catch (FirnException _) {
            // A reserved word, or no word at all.
        }
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static DataType type(String text, ParseOptions options) {
        return Types.read(new ParseTrees(text).parse(SqlParser::singleType).dataType(), options);
    }

    /** The statements of a script, without their semicolons. Empty ones are left out. */
    public static List<String> split(String script) {
        SqlLexer lexer = new SqlLexer(CharStreams.fromString(script));
        List<String> statements = new ArrayList<>();
        int start = 0;
        boolean empty = true;
        while (true) {
            Token token = lexer.nextToken();
            boolean last = token.getType() == Token.EOF;
            if (last || token.getType() == ParseTrees.SEMICOLON) {
                if (!empty) {
                    statements.add(ParseTrees.text(token, start, token.getStartIndex() - 1)
                            .strip());
                }
                if (last) {
                    return statements;
                }
                start = token.getStopIndex() + 1;
                empty = true;
            } else {
                empty = false;
            }
        }
    }
}
