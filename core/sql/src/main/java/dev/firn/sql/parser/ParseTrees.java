package dev.firn.sql.parser;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.sql.grammar.SqlLexer;
import dev.firn.sql.grammar.SqlParser;
import dev.firn.sql.syntax.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Runs the generated parser over one text, within the limits of length and nesting. */
final class ParseTrees {
    static final int MAX_CHARACTERS = 16 * 1024 * 1024;
    static final int MAX_TOKENS = 2_000_000;
    static final int MAX_NESTING = 200;

    static final int SEMICOLON = typeOf(";");
    private static final int OPEN = typeOf("(");
    private static final int CLOSE = typeOf(")");
    private static final int QUESTION_MARK = typeOf("?");

    /** Each level of nesting may take this many recursive rules. */
    private static final int RULES_PER_LEVEL = 4;

    private final CommonTokenStream tokens;
    private final List<Integer> questionMarks = new ArrayList<>();

    ParseTrees(String sql) {
        if (sql.length() > MAX_CHARACTERS) {
            throw tooLong(MAX_CHARACTERS + " characters");
        }
        tokens = new CommonTokenStream(new SqlLexer(CharStreams.fromString(sql)));
        int depth = 0;
        for (Token token = tokens.LT(1); token.getType() != Token.EOF; tokens.consume(), token = tokens.LT(1)) {
            int type = token.getType();
            depth += type == OPEN ? 1 : type == CLOSE ? -1 : 0;
            if (depth > MAX_NESTING) {
                throw tooDeep(position(token));
            } else if (token.getTokenIndex() >= MAX_TOKENS) {
                throw tooLong(MAX_TOKENS + " words and symbols");
            } else if (type == SqlLexer.UNCLOSED) {
                throw SyntaxErrors.at(token, tokens);
            } else if (type == QUESTION_MARK) {
                questionMarks.add(token.getTokenIndex());
            }
        }
    }

    /** Tries the quick prediction mode first. It accepts nearly all that is valid, and nothing that is not. */
    <T> T parse(Function<SqlParser, T> rule) {
        try {
            return rule.apply(parser(PredictionMode.SLL));
        } catch (ParseCancellationException _) {
            try {
                return rule.apply(parser(PredictionMode.LL));
            } catch (ParseCancellationException failure) {
                Token offender = failure.getCause() instanceof RecognitionException cause
                        ? cause.getOffendingToken()
                        : tokens.LT(1);
                throw SyntaxErrors.at(offender, tokens);
            }
        } finally {
            Predictions.forgetIfLarge();
        }
    }

    /** Which question mark of the text this is, from 1. */
    int numberOf(Token questionMark) {
        return Collections.binarySearch(questionMarks, questionMark.getTokenIndex()) + 1;
    }

    static Position position(Token token) {
        return new Position(token.getLine(), token.getCharPositionInLine());
    }

    static Position position(ParserRuleContext tree) {
        return position(tree.start);
    }

    /** The tree as it was written. */
    static String text(ParserRuleContext tree) {
        return text(tree.start, tree.start.getStartIndex(), tree.stop.getStopIndex());
    }

    static String text(Token anyToken, int first, int last) {
        return anyToken.getInputStream().getText(Interval.of(first, last));
    }

    static String keyword(Token token) {
        return token.getText().toUpperCase(Locale.ROOT);
    }

    private SqlParser parser(PredictionMode mode) {
        tokens.seek(0);
        SqlParser parser = new DepthLimitedParser(tokens);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.setInterpreter(Predictions.simulator(parser));
        parser.getInterpreter().setPredictionMode(mode);
        return parser;
    }

    private static int typeOf(String symbol) {
        return new SqlLexer(CharStreams.fromString(symbol)).nextToken().getType();
    }

    private static FirnException tooLong(String limit) {
        return ErrorCode.LIMIT_EXCEEDED.error("The statement is too long: the limit is " + limit + ".");
    }

    static FirnException tooDeep(Position position) {
        return position.error(
                ErrorCode.LIMIT_EXCEEDED,
                "The statement is nested too deeply: the limit is " + MAX_NESTING + " levels.");
    }

    /** Catches the nesting that needs no parentheses, such as CASE within CASE. */
    private static final class DepthLimitedParser extends SqlParser {
        private int depth;

        DepthLimitedParser(CommonTokenStream tokens) {
            super(tokens);
        }

        @Override
        public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
            if (++depth > MAX_NESTING * RULES_PER_LEVEL) {
                throw tooDeep(position(getCurrentToken()));
            }
            super.enterRecursionRule(context, state, rule, precedence);
        }

        @Override
        public void unrollRecursionContexts(ParserRuleContext parent) {
            depth--;
            super.unrollRecursionContexts(parent);
        }
    }
}
