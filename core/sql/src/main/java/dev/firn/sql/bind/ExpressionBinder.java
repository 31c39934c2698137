package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Environment;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Scope;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause. */
record ExpressionBinder(Environment environment, Scope scope, Block block) {
    private static final Set<String> CALLED_WITHOUT_PARENTHESES =
            Set.of("CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP", "CURRENT_USER");

    static ExpressionBinder over(List<Field> fields, Environment environment) {
        return new ExpressionBinder(
                environment, new Scope(fields, environment.outer()), new Block(environment.context()));
    }

    ExpressionBinder in(Scope other) {
        return new ExpressionBinder(environment, other, block);
    }

    BindContext context() {
        return environment.context();
    }

    Casts casts() {
        return context().casts();
    }

    Expr bind(Expression expression) {
        context().enter(1, expression.position());
        try {
            return dispatch(expression);
        } catch (FirnException error) {
            throw expression.position().locate(error);
        } finally {
            context().leave(1);
        }
    }

    List<Expr> bindAll(List<Expression> expressions) {
        List<Expr> values = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            values.add(bind(expression));
        }
        return values;
    }

    Expr condition(Expression expression) {
        Expr value = bind(expression);
        return expression.position().locating(() -> casts().implicit(value, DataType.BOOLEAN));
    }

    Expr perRow(Expression expression, String clause) {
        return block.perRow(bind(expression), clause, expression.position());
    }

    Expr rowCondition(@Nullable Expression expression, String clause) {
        return expression == null ? Expr.TRUE : block.perRow(condition(expression), clause, expression.position());
    }

    Literal constant(Expression expression) {
        return evaluate(bind(expression), expression.position());
    }

    @Nullable
    Value constant(Expression expression, DataType type) {
        Expr value = bind(expression);
        Position position = expression.position();
        return evaluate(position.locating(() -> casts().explicit(value, type)), position)
                .value();
    }

    /** A constant whole number of at least {@code least}, or {@code absent} for NULL. */
    long wholeNumber(Expression expression, long least, long absent) {
        Literal written = constant(expression);
        if (written.value() == null || written.value().equals(Bytes.EMPTY)) {
            return absent;
        }
        Expr whole = expression.position().locating(() -> casts().implicit(written, DataType.INTEGER));
        if (Interpreter.evaluate(whole) instanceof Int128 number
                && Interpreter.isTrue(Interpreter.evaluate(casts().compare(Comparison.EQUAL, whole, written)))
                && number.fitsLong()
                && number.low() >= least) {
            return number.low();
        }
        String wanted = least < 0 ? "a whole number" : "a whole number of at least " + least;
        throw expression.position().error(ErrorCode.INVALID_VALUE, "Expected " + wanted + " here.");
    }

    static Literal evaluate(Expr value, Position position) {
        if (!isConstant(value)) {
            throw position.error(ErrorCode.NOT_CONSTANT, "This expression must be a constant.");
        }
        return new Literal(Interpreter.evaluate(value), value.type());
    }

    static boolean isConstant(Expr value) {
        return Exprs.columns(value).isEmpty() && !Exprs.anyNode(value, Expr.Aggregate.class::isInstance);
    }

    /** Unless told, NULL sorts as the largest value. */
    boolean nullsFirst(Query.SortItem item) {
        return item.nullsFirst() != null
                ? item.nullsFirst()
                : item.descending() != context().parameterIs("DEFAULT_NULL_ORDERING", "FIRST");
    }

    private Expr dispatch(Expression expression) {
        return switch (expression) {
            case Expression.Constant constant -> constant.value();
            case Expression.Name(QualifiedName name) -> name(name);
            case Expression.Positional column -> positional(column).value();
            case Expression.Placeholder placeholder -> placeholder(placeholder);
            case Expression.Operator operator -> operator(operator);
            case Expression.Call call -> new CallBinder(this).call(call);
            case Expression.Cast cast -> {
                Expr operand = bind(cast.operand());
                yield cast.attempt() ? casts().attempt(operand, cast.type()) : casts().explicit(operand, cast.type());
            }
            case Expression.Case choice -> choice(choice);
            case Expression.Logical logical ->
                Predicates.combine(
                        logical.all(),
                        logical.operands().stream().map(this::condition).toList());
            case Expression.Not not -> Calls.fold(new Expr.Not(condition(not.operand())));
            case Expression.IsNull test -> Calls.fold(new Expr.IsNull(bind(test.operand())));
            case Expression.Compare compare -> new Predicates(this).compare(compare);
            case Expression.Between between -> new Predicates(this).between(between);
            case Expression.InList in -> new Predicates(this).in(in);
            case Expression.Subquery subquery -> new Subqueries(this).scalar(subquery);
            case Expression.Exists exists -> new Subqueries(this).exists(exists);
            case Expression.Quantified quantified -> new Subqueries(this).quantified(quantified);
            case Expression.Interval _ ->
                throw expression
                        .position()
                        .unsupported("an INTERVAL that is not added to or subtracted from a date or time");
            case Expression.Row _ -> throw misplaced(expression, "A list of values");
            case Expression.Star _ -> throw misplaced(expression, "A star");
            case Expression.Lambda _ -> throw misplaced(expression, "A lambda");
            case Expression.NamedArgument _ -> throw misplaced(expression, "A named argument");
        };
    }

    private Expr name(QualifiedName name) {
        Expr value = scope.find(name);
        if (value != null) {
            return value;
        } else if (name.isSimple() && CALLED_WITHOUT_PARENTHESES.contains(name.last())) {
            return bind(new Expression.Call(name, List.of(), false, List.of(), false, false, null));
        } else if (!name.isSimple() && name.last().equals("NEXTVAL")) {
            return environment.resolver().nextValue(new QualifiedName(name.qualifier(), name.position()));
        }
        throw scope.unknown(name);
    }

    Field positional(Expression.Positional column) {
        List<Field> fields = scope.all(column.qualifier());
        if (column.number() < 1 || column.number() > fields.size()) {
            throw column.position()
                    .error(ErrorCode.INVALID_IDENTIFIER, "invalid identifier '$" + column.number() + "'");
        }
        return fields.get(column.number() - 1);
    }

    private Expr placeholder(Expression.Placeholder placeholder) {
        if (!placeholder.sessionVariable()) {
            return context().binding(placeholder);
        }
        Literal value = environment.resolver().variable(placeholder.name());
        if (value == null) {
            throw ErrorCode.UNKNOWN_VARIABLE.error("Session variable '$" + placeholder.name() + "' does not exist");
        }
        return value;
    }

    private Expr operator(Expression.Operator operator) {
        List<Expression> operands = operator.operands();
        boolean adds = operator.name().equals("+");
        if (operands.size() == 2 && (adds || operator.name().equals("-"))) {
            if (operands.getLast() instanceof Expression.Interval interval) {
                return context().functions().addInterval(bind(operands.getFirst()), interval.text(), !adds);
            } else if (adds && operands.getFirst() instanceof Expression.Interval interval) {
                return context().functions().addInterval(bind(operands.getLast()), interval.text(), false);
            }
        }
        return context().functions().call(operator.name(), new CallBinder(this).arguments(operator.name(), operands));
    }

    private Expr choice(Expression.Case choice) {
        List<Expr> written = bindAll(choice.results());
        written.add(choice.otherwise() == null ? Calls.nullOf(DataType.NULL) : bind(choice.otherwise()));
        List<Expr> results = casts().unify(written);
        if (choice.subject() == null) {
            return choice(choice.conditions().stream().map(this::condition).toList(), results);
        }
        List<Expr> candidates = bindAll(choice.conditions());
        return Predicates.reuse(
                bind(choice.subject()),
                subject -> choice(
                        candidates.stream()
                                .map(candidate -> casts().compare(Comparison.EQUAL, subject, candidate))
                                .toList(),
                        results));
    }

    /** There is one more result than there are conditions. */
    static Expr choice(List<Expr> conditions, List<Expr> results) {
        DataType type = results.getLast().type();
        List<Expr.When> branches = new ArrayList<>();
        int index = 0;
        for (; index < conditions.size() && !conditions.get(index).equals(Expr.TRUE); index++) {
            if (!(conditions.get(index) instanceof Literal)) {
                branches.add(new Expr.When(conditions.get(index), results.get(index)));
            }
        }
        return branches.isEmpty() ? results.get(index) : new Expr.Case(branches, results.get(index), type);
    }

    private static FirnException misplaced(Expression expression, String what) {
        return expression.position().error(ErrorCode.SYNTAX, what + " cannot be used here.");
    }
}
