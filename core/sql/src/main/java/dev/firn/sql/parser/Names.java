package dev.firn.sql.parser;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.sql.grammar.SqlLexer;
import dev.firn.sql.grammar.SqlParser;
import dev.firn.sql.grammar.SqlParser.NameContext;
import dev.firn.sql.grammar.SqlParser.NameListContext;
import dev.firn.sql.grammar.SqlParser.ObjectNameContext;
import dev.firn.sql.grammar.SqlParser.PlaceholderContext;
import dev.firn.sql.grammar.SqlParser.QualifiedNameContext;
import dev.firn.sql.grammar.SqlParser.TextContext;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the names of columns, objects and variables. */
final class Names {
    private static final int MAX_LENGTH = 255;

    private final ParseTrees trees;
    private final ParseOptions options;

    Names(ParseTrees trees, ParseOptions options) {
        this.trees = trees;
        this.options = options;
    }

    static QualifiedName parse(String text, ParseOptions options) {
        ParseTrees trees = new ParseTrees(text);
        return new Names(trees, options)
                .qualified(trees.parse(SqlParser::singleName).qualifiedName());
    }

    /** The name that a rule's last token spells. */
    String name(ParserRuleContext tree) {
        Token token = tree.stop;
        String name = exact(token);
        if (name.length() > MAX_LENGTH) {
            throw ParseTrees.position(token)
                    .error(ErrorCode.LIMIT_EXCEEDED, "A name can have at most " + MAX_LENGTH + " characters.");
        }
        boolean keepsCase = token.getType() == SqlLexer.QUOTED_NAME && !options.quotedNamesIgnoreCase();
        return keepsCase ? name : name.toUpperCase(Locale.ROOT);
    }

    /** A word in the case that it was written in. */
    static String exact(Token token) {
        String text = token.getText();
        return token.getType() == SqlLexer.QUOTED_NAME
                ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
                : text;
    }

    List<String> list(@Nullable NameListContext tree) {
        return tree == null ? List.of() : Readers.each(tree.name(), this::name);
    }

    QualifiedName qualified(QualifiedNameContext tree) {
        List<String> parts = new ArrayList<>(2);
        int dots = 0;
        for (int index = 0; index < tree.getChildCount(); index++) {
            if (tree.getChild(index) instanceof NameContext part) {
                parts.add(name(part));
                dots = 0;
            } else if (++dots == 2) {
                parts.add("PUBLIC");
            }
        }
        return new QualifiedName(parts, ParseTrees.position(tree));
    }

    QualifiedName object(ObjectNameContext tree) {
        QualifiedNameContext written = tree.qualifiedName();
        return written == null ? fromText(tree.text()) : qualified(written);
    }

    QualifiedName fromText(TextContext tree) {
        return new QualifiedName(parse(text(tree), options).parts(), ParseTrees.position(tree));
    }

    /** A string, or the value of the variable that stands for one. */
    String text(TextContext tree) {
        return tree.placeholder() == null
                ? Literals.string(tree.start)
                : options.placeholderText().apply(placeholder(tree.placeholder()));
    }

    Expression.Placeholder placeholder(PlaceholderContext tree) {
        Position position = ParseTrees.position(tree);
        if (tree.VARIABLE() != null) {
            return new Expression.Placeholder(ParseTrees.keyword(tree.start).substring(1), true, position);
        }
        String name = tree.getChildCount() == 1 ? Integer.toString(trees.numberOf(tree.start)) : exact(tree.stop);
        return new Expression.Placeholder(name, false, position);
    }
}
