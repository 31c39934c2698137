package dev.firn.sql.parser;

import static dev.firn.sql.parser.ParseTrees.keyword;
import static dev.firn.sql.parser.ParseTrees.position;
import static dev.firn.sql.parser.Readers.each;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.sql.grammar.SqlParser.AccessorContext;
import dev.firn.sql.grammar.SqlParser.ArrayLiteralContext;
import dev.firn.sql.grammar.SqlParser.BetweenContext;
import dev.firn.sql.grammar.SqlParser.BinaryContext;
import dev.firn.sql.grammar.SqlParser.CastContext;
import dev.firn.sql.grammar.SqlParser.ChoiceContext;
import dev.firn.sql.grammar.SqlParser.ComparisonContext;
import dev.firn.sql.grammar.SqlParser.ExistsContext;
import dev.firn.sql.grammar.SqlParser.ExpressionContext;
import dev.firn.sql.grammar.SqlParser.IntervalContext;
import dev.firn.sql.grammar.SqlParser.IsContext;
import dev.firn.sql.grammar.SqlParser.KeywordCallContext;
import dev.firn.sql.grammar.SqlParser.LikeContext;
import dev.firn.sql.grammar.SqlParser.LiteralPrimaryContext;
import dev.firn.sql.grammar.SqlParser.LogicalContext;
import dev.firn.sql.grammar.SqlParser.MembershipContext;
import dev.firn.sql.grammar.SqlParser.NegationContext;
import dev.firn.sql.grammar.SqlParser.ObjectLiteralContext;
import dev.firn.sql.grammar.SqlParser.ParenthesisedContext;
import dev.firn.sql.grammar.SqlParser.PathKeyContext;
import dev.firn.sql.grammar.SqlParser.PlaceholderPrimaryContext;
import dev.firn.sql.grammar.SqlParser.PositionalContext;
import dev.firn.sql.grammar.SqlParser.PredicateContext;
import dev.firn.sql.grammar.SqlParser.PrimaryContext;
import dev.firn.sql.grammar.SqlParser.ReferenceContext;
import dev.firn.sql.grammar.SqlParser.RowCountContext;
import dev.firn.sql.grammar.SqlParser.SignedContext;
import dev.firn.sql.grammar.SqlParser.SubqueryContext;
import dev.firn.sql.grammar.SqlParser.TypedLiteralContext;
import dev.firn.sql.grammar.SqlParser.ValueContext;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Reads expressions. Chains of operators are walked in loops, so that their length takes no stack. */
final class ExpressionReader {
    /** AND, OR and || have no such limit, since each becomes one node. */
    private static final int MAX_CHAIN = 1000;

    private final Readers readers;

    ExpressionReader(Readers readers) {
        this.readers = readers;
    }

    @Nullable
    Expression optional(@Nullable ExpressionContext tree) {
        return tree == null ? null : expression(tree);
    }

    List<Expression> expressions(List<ExpressionContext> trees) {
        return each(trees, this::expression);
    }

    Expression expression(ExpressionContext tree) {
        if (tree instanceof LogicalContext logical) {
            return logical(logical);
        } else if (tree instanceof NegationContext negation) {
            return new Expression.Not(expression(negation.expression()), position(tree));
        }
        Expression result = value((ValueContext) tree.getChild(0));
        checkChain(tree.getChildCount(), tree.start);
        for (int index = 1; index < tree.getChildCount(); index++) {
            result = predicate(result, (PredicateContext) tree.getChild(index));
        }
        return result;
    }

    Expression value(ValueContext tree) {
        if (tree instanceof BinaryContext binary) {
            return binary(binary);
        } else if (tree instanceof SignedContext signed) {
            return signed(signed);
        }
        Expression result = primary((PrimaryContext) tree.getChild(0));
        checkChain(tree.getChildCount(), tree.start);
        for (int index = 1; index < tree.getChildCount(); index++) {
            result = access(result, (AccessorContext) tree.getChild(index));
        }
        return result;
    }

    Expression rowCount(RowCountContext tree) {
        return tree.literal() == null ? readers.names().placeholder(tree.placeholder()) : literal(tree.start);
    }

    static Expression literal(Token token) {
        return new Expression.Constant(Literals.read(token), position(token));
    }

    private Expression logical(LogicalContext tree) {
        List<ExpressionContext> operands = new ArrayList<>();
        ExpressionContext rest = tree;
        while (rest instanceof LogicalContext link && link.operator.getType() == tree.operator.getType()) {
            operands.add(link.expression(1));
            rest = link.expression(0);
        }
        operands.add(rest);
        return new Expression.Logical(
                keyword(tree.operator).equals("AND"), expressions(operands.reversed()), position(tree));
    }

    private Expression binary(BinaryContext tree) {
        boolean concatenates = tree.operator.getText().equals("||");
        List<BinaryContext> links = new ArrayList<>();
        ValueContext rest = tree;
        while (rest instanceof BinaryContext link && link.operator.getText().equals("||") == concatenates) {
            links.add(link);
            rest = link.value(0);
        }
        Expression result = value(rest);
        if (concatenates) {
            List<Expression> operands = each(links.reversed(), link -> value(link.value(1)));
            operands.addFirst(result);
            return new Expression.Operator("CONCAT", operands, position(tree.operator));
        }
        checkChain(links.size(), tree.operator);
        for (BinaryContext link : links.reversed()) {
            List<Expression> operands = List.of(result, value(link.value(1)));
            result = new Expression.Operator(link.operator.getText(), operands, position(link.operator));
        }
        return result;
    }

    private Expression signed(SignedContext tree) {
        Expression operand = value(tree.value());
        if (tree.sign.getText().equals("+")) {
            return operand;
        }
        return operand instanceof Expression.Constant constant
                        && constant.value() instanceof Expr.Literal(Int128 digits, DataType type)
                        && type.kind() == TypeKind.NUMBER
                ? new Expression.Constant(new Expr.Literal(digits.negate(), type), position(tree))
                : new Expression.Operator("-", List.of(operand), position(tree));
    }

    private Expression predicate(Expression operand, PredicateContext tree) {
        Position position = position(tree);
        return switch (tree) {
            case ComparisonContext comparison -> comparison(operand, comparison);
            case BetweenContext between ->
                negate(
                        between.not,
                        new Expression.Between(operand, value(between.value(0)), value(between.value(1)), position));
            case MembershipContext in -> negate(in.not, membership(operand, in));
            case LikeContext like -> negate(like.not, like(operand, like));
            default -> is(operand, (IsContext) tree);
        };
    }

    private Expression comparison(Expression left, ComparisonContext tree) {
        Comparison operator = switch (tree.operator.getText()) {
            case "=", "==" -> Comparison.EQUAL;
            case "<" -> Comparison.LESS;
            case "<=" -> Comparison.LESS_OR_EQUAL;
            case ">" -> Comparison.GREATER;
            case ">=" -> Comparison.GREATER_OR_EQUAL;
            default -> Comparison.NOT_EQUAL;
        };
        Expression right = value(tree.value());
        if (tree.quantifier == null) {
            return new Expression.Compare(operator, left, right, position(tree));
        } else if (right instanceof Expression.Subquery subquery) {
            boolean all = keyword(tree.quantifier).equals("ALL");
            return new Expression.Quantified(operator, all, left, subquery.query(), position(tree));
        }
        throw right.position().error(ErrorCode.SYNTAX, keyword(tree.quantifier) + " needs a subquery.");
    }

    private Expression membership(Expression operand, MembershipContext tree) {
        Expression right = value(tree.value());
        if (right instanceof Expression.Subquery subquery) {
            return new Expression.Quantified(Comparison.EQUAL, false, operand, subquery.query(), position(tree));
        }
        List<Expression> candidates = fields(right);
        boolean oneRow = operand instanceof Expression.Row && !(candidates.getFirst() instanceof Expression.Row);
        return new Expression.InList(operand, oneRow ? List.of(right) : candidates, position(tree));
    }

    private Expression like(Expression operand, LikeContext tree) {
        Expression right = value(tree.value());
        List<Expression> tests = each(tree.quantifier == null ? List.of(right) : fields(right), pattern -> {
            List<Expression> operands =
                    tree.escape == null ? List.of(operand, pattern) : List.of(operand, pattern, rowCount(tree.escape));
            String function = keyword(tree.operator);
            return new Expression.Operator(function.equals("REGEXP") ? "RLIKE" : function, operands, position(tree));
        });
        return tree.quantifier == null
                ? tests.getFirst()
                : new Expression.Logical(keyword(tree.quantifier).equals("ALL"), tests, position(tree));
    }

    private Expression is(Expression operand, IsContext tree) {
        Position position = position(tree);
        if (tree.what == null) {
            Expression same = new Expression.Operator("EQUAL_NULL", List.of(operand, value(tree.value())), position);
            return tree.not == null ? new Expression.Not(same, position) : same;
        } else if (keyword(tree.what).equals("NULL")) {
            return negate(tree.not, new Expression.IsNull(operand, position));
        }
        Expression truth = new Expression.Cast(operand, DataType.BOOLEAN, false, position);
        return negate(tree.not, new Expression.Operator("EQUAL_NULL", List.of(truth, literal(tree.what)), position));
    }

    private Expression access(Expression operand, AccessorContext tree) {
        if (tree.dataType() != null) {
            return new Expression.Cast(operand, Types.read(tree.dataType(), readers.options()), false, position(tree));
        }
        checkChain(tree.getChildCount(), tree.start);
        Expression result = operand;
        for (ParseTree step : tree.children) {
            if (step instanceof PathKeyContext key) {
                Expression name = new Expression.Constant(Calls.text(Names.exact(key.start)), position(key));
                result = new Expression.Operator("GET", List.of(result, name), position(key));
            } else if (step instanceof ExpressionContext index) {
                result = new Expression.Operator("GET", List.of(result, expression(index)), position(index));
            }
        }
        return result;
    }

    private Expression primary(PrimaryContext tree) {
        Position position = position(tree);
        return switch (tree) {
            case LiteralPrimaryContext _ -> new Expression.Constant(Literals.read(tree.start), position);
            case ReferenceContext reference -> {
                QualifiedName name = readers.names().object(reference.objectName());
                yield reference.call() == null
                        ? new Expression.Name(name)
                        : readers.calls().call(name, reference.call());
            }
            case PlaceholderPrimaryContext placeholder -> readers.names().placeholder(placeholder.placeholder());
            case ParenthesisedContext list -> {
                List<Expression> fields = expressions(list.expression());
                yield fields.size() == 1 ? fields.getFirst() : new Expression.Row(fields, position);
            }
            case SubqueryContext subquery ->
                new Expression.Subquery(readers.queries().query(subquery.query()), position);
            case ExistsContext exists -> new Expression.Exists(readers.queries().query(exists.query()), position);
            case KeywordCallContext call ->
                readers.calls().call(new QualifiedName(List.of(keyword(call.function)), position), call.call());
            case CastContext cast ->
                new Expression.Cast(
                        expression(cast.expression()),
                        Types.read(cast.dataType(), readers.options()),
                        cast.attempt != null,
                        position);
            case TypedLiteralContext _ ->
                new Expression.Cast(
                        literal(tree.stop),
                        Types.named(keyword(tree.start), readers.options(), position),
                        false,
                        position);
            case ChoiceContext choice ->
                new Expression.Case(
                        optional(choice.subject),
                        expressions(choice.conditions),
                        expressions(choice.results),
                        optional(choice.otherwise),
                        position);
            case IntervalContext interval -> {
                String text = Literals.string(interval.STRING().getSymbol());
                yield new Expression.Interval(
                        interval.intervalUnit() == null ? text : text + " " + keyword(tree.stop), position);
            }
            case PositionalContext column ->
                new Expression.Positional(
                        each(column.name(), readers.names()::name),
                        Literals.smallInteger(tree.stop.getText().substring(1), position),
                        position);
            case ArrayLiteralContext array ->
                new Expression.Operator("ARRAY_CONSTRUCT", expressions(array.expression()), position);
            default -> object((ObjectLiteralContext) tree);
        };
    }

    private Expression object(ObjectLiteralContext tree) {
        List<Expression> operands = new ArrayList<>();
        if (tree.star() != null) {
            operands.add(readers.queries().star(tree.star()));
        }
        Iterator<ExpressionContext> values = tree.expression().iterator();
        tree.STRING().forEach(key -> {
            operands.add(literal(key.getSymbol()));
            operands.add(expression(values.next()));
        });
        return new Expression.Operator("OBJECT_CONSTRUCT", operands, position(tree));
    }

    static List<Expression> fields(Expression expression) {
        return expression instanceof Expression.Row row ? row.fields() : List.of(expression);
    }

    private static Expression negate(@Nullable Token not, Expression condition) {
        return not == null ? condition : new Expression.Not(condition, condition.position());
    }

    private static void checkChain(int length, Token start) {
        if (length > MAX_CHAIN) {
            throw position(start)
                    .error(ErrorCode.LIMIT_EXCEEDED, "An expression can chain at most " + MAX_CHAIN + " operators.");
        }
    }
}
