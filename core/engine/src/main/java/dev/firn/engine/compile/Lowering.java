package dev.firn.engine.compile;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.engine.codegen.Code;
import dev.firn.engine.codegen.Kernel;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.functions.routine.Overload;
import dev.firn.functions.routine.Parameter;
import dev.firn.functions.routine.Parameter.Kind;
import dev.firn.functions.routine.Routine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers expressions into the code of one loop. Range analysis picks 64 or 128 bits for every step. */
public final class Lowering {
    private static final Bounds ANY_LONG =
            Bounds.between(Long.MIN_VALUE, Long.MAX_VALUE).withNull(true);

    private final Frame frame = new Frame();
    private final List<Code> preamble = new ArrayList<>();
    private final Map<Integer, Term> columns = new HashMap<>();
    private final CallSites callSites;
    private int variables;

    Lowering(CallSites callSites) {
        this.callSites = callSites;
    }

    public Frame frame() {
        return frame;
    }

    /** Evaluates the code at the start of each row, and gives a way to read the value. */
    public Code readFirst(Code code) {
        return define(code, preamble);
    }

    void declare(Expr.Column column, Term term) {
        columns.put(column.id(), term);
    }

    Kernel compile(List<Code> statements) {
        return frame.compile(
                Stream.concat(preamble.stream(), statements.stream()).toList());
    }

    public Term lower(Expr expr) {
        return switch (expr) {
            case Expr.Column column -> Objects.requireNonNull(columns.get(column.id()), "unbound column");
            case Expr.Literal(Value value, DataType type) ->
                new Term(value == null ? new Code.Null(javaType(type)) : frame.constant(value), Bounds.of(value));
            case Expr.Retype retype -> lower(retype.operand());
            case Expr.Let let -> let(let);
            default -> {
                List<Term> children =
                        Exprs.children(expr).stream().map(this::lower).toList();
                Bounds bounds = RangeAnalysis.combine(
                                expr, children.stream().map(Term::bounds).toList())
                        .intersect(typeBounds(expr.type()));
                yield narrowed(operation(expr, children, bounds), bounds);
            }
        };
    }

    private Code operation(Expr expr, List<Term> children, Bounds bounds) {
        return switch (expr) {
            case Expr.Call call -> call(call, children, bounds, false);
            case Expr.Try(Expr.Call call) -> call(call, children, bounds, true);
            case Expr.Compare compare -> Conditions.compare(compare.operator(), children.get(0), children.get(1));
            case Expr.NotDistinct _ -> {
                List<Code> steps = new ArrayList<>();
                steps.add(Conditions.notDistinct(define(children.get(0), steps), define(children.get(1), steps)));
                yield new Code.Sequence(steps);
            }
            case Expr.In in -> Conditions.in(children.getFirst(), frame.holding(callSites.valueSet(in)));
            case Expr.And _, Expr.Or _ -> Conditions.logic(expr, children);
            case Expr.Not _ -> Conditions.not(children.getFirst().as(long.class));
            case Expr.IsNull _ -> Conditions.isNull(children.getFirst());
            case Expr.Case _ -> choice(children);
            case Expr.Coalesce _ -> {
                if (!children.getFirst().bounds().mayHaveNull()) {
                    yield children.getFirst().code();
                }
                Class<?> type = Conditions.commonType(children);
                yield children.stream()
                        .map(term -> term.as(type))
                        .reduce(Code.OrElse::new)
                        .orElseThrow();
            }
            default -> throw new IllegalArgumentException("Cannot be evaluated row by row: " + expr);
        };
    }

    private static Term narrowed(Code code, Bounds bounds) {
        if (code.type() == Int128.class && bounds.fitsLong()) {
            return new Term(Term.convert(code, long.class), bounds);
        }
        return new Term(code, code.type() == long.class ? bounds.intersect(ANY_LONG) : bounds);
    }

    private static Code choice(List<Term> children) {
        int last = children.size() - 1;
        Class<?> type = Conditions.commonType(IntStream.rangeClosed(0, last)
                .filter(index -> index % 2 == 1 || index == last)
                .mapToObj(children::get)
                .toList());
        Code code = children.get(last).as(type);
        for (int index = last - 2; index >= 0; index -= 2) {
            Code holds = new Code.OrElse(children.get(index).as(long.class), Conditions.FALSE);
            code = new Code.Choose(holds, children.get(index + 1).as(type), code);
        }
        return code;
    }

    private Term let(Expr.Let let) {
        List<Code> steps = new ArrayList<>();
        Term hidden = columns.put(let.name().id(), define(lower(let.value()), steps));
        Term body = lower(let.body());
        columns.compute(let.name().id(), (_, _) -> hidden);
        steps.add(body.code());
        return new Term(new Code.Sequence(steps), body.bounds());
    }

    private Term define(Term term, List<Code> steps) {
        return term.code() instanceof Code.Null ? term : new Term(define(term.code(), steps), term.bounds());
    }

    private Code define(Code value, List<Code> steps) {
        steps.add(new Code.Define(variables, value));
        return new Code.Variable(variables++, value.type());
    }

    private Code call(Expr.Call call, List<Term> arguments, Bounds bounds, boolean attempt) {
        Routine routine = Routine.named(call.routine());
        boolean resultFits = routine.wide().result().kind() != Kind.WIDE
                || routine.narrow().result().kind() == Kind.WIDE
                || bounds.fitsLong();
        Overload overload =
                resultFits && accepts(routine.narrow(), routine.wide(), arguments) ? routine.narrow() : routine.wide();
        Code.Outcome outcome = attempt
                ? Code.Outcome.ATTEMPT
                : overload.result().nullable() ? Code.Outcome.MAY_RETURN_NULL : Code.Outcome.ALWAYS_A_VALUE;
        Code result = new Code.Invoke(overload.method(), arguments(overload, call, arguments), outcome);
        return overload.result().kind() == Kind.WIDE ? result : Term.convert(result, javaType(call.type()));
    }

    /** Whether the narrow overload takes the arguments wherever the wide one would do better. */
    public static boolean accepts(Overload narrow, Overload wide, List<Term> arguments) {
        for (int index = 0; index < arguments.size(); index++) {
            if (arguments.get(index).isWide()
                    && narrow.parameterFor(index).kind()
                            != wide.parameterFor(index).kind()) {
                return false;
            }
        }
        return true;
    }

    /** The Java arguments for a method, from the lowered children of {@code site}. */
    public List<Code> arguments(Overload overload, Expr site, List<Term> terms) {
        List<Code> codes = new ArrayList<>();
        int next = 0;
        for (Parameter parameter : overload.parameters()) {
            if (parameter.kind() == Kind.STATE) {
                codes.add(frame.holding(callSites.state(site, codes.size(), parameter.javaType())));
            } else if (parameter.repeated()) {
                List<Code> elements = new ArrayList<>();
                for (; next < terms.size(); next++) {
                    elements.add(argument(parameter, site, next, terms.get(next)));
                }
                codes.add(new Code.Pack(elements, parameter.javaType().arrayType()));
            } else {
                codes.add(argument(parameter, site, next, terms.get(next)));
                next++;
            }
        }
        return codes;
    }

    private Code argument(Parameter parameter, Expr site, int position, Term term) {
        Class<?> type = parameter.javaType();
        Code code;
        if (parameter.divisor()
                && Exprs.children(site).get(position) instanceof Expr.Literal(Int128 divisor, var _)
                && divisor.fitsLong()) {
            code = new Code.Fixed(divisor.low(), long.class);
        } else if (type == int.class
                && Exprs.children(site).get(position) instanceof Expr.Literal(Int128 small, var _)
                && small.fitsDigits(2)) {
            // Scales and precisions: knowing them, the JIT drops branches and divides by constants.
            code = new Code.Fixed(small.low(), int.class);
        } else if (parameter.kind() != Kind.PREPARED || term.code() instanceof Code.Null) {
            code = term.as(type);
        } else {
            PreparedArgument prepared = callSites.prepared(site, position, type);
            Object constant = prepareNow(prepared, Exprs.children(site).get(position));
            code = constant != null
                    ? frame.holding(constant, type)
                    : new Code.Cast(
                            Code.call(PreparedArgument.class, "of", frame.holding(prepared), term.code()), type);
        }
        return parameter.nullable() ? new Code.OrJavaNull(code) : code;
    }

    private static @Nullable Object prepareNow(PreparedArgument prepared, Expr argument) {
        try {
            return argument instanceof Expr.Literal(Bytes text, var _) ? prepared.of(text) : null;
        } catch (FirnException _) {
            // The error belongs to the first row that reaches the call, and there may be none.
            return null;
        }
    }

    private static Class<?> javaType(DataType type) {
        return switch (type.lane()) {
            case INTEGER -> long.class;
            case REAL -> double.class;
            case BYTES -> Bytes.class;
        };
    }

    private static Bounds typeBounds(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Bounds.between(0, 1).withNull(true);
            case NUMBER -> {
                Int128 limit = Int128.powerOfTen(type.precision());
                yield Bounds.between(limit.negate(), limit).withNull(true);
            }
            default -> Bounds.UNKNOWN;
        };
    }
}
