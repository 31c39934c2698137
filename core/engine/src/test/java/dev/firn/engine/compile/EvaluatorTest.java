package dev.firn.engine.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.execute.RandomRows;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.functions.session.SessionSettings;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EvaluatorTest {
    private static final List<Column> COLUMNS = List.of(
            new Column(0, DataType.INTEGER),
            new Column(1, DataType.number(38, 2)),
            new Column(2, DataType.FLOAT),
            new Column(3, DataType.VARCHAR),
            new Column(4, DataType.VARCHAR));

    private final FunctionRegistry functions = new FunctionRegistry(SessionSettings.DEFAULTS);
    private final Casts casts = functions.casts();

    @Property(tries = 300, seed = "7")
    void compiledLoopsAgreeWithTheInterpreter(@ForAll Random random) {
        Expr expr = switch (random.nextInt(3)) {
            case 0 -> number(random, 3);
            case 1 -> text(random, 3);
            default -> condition(random, 3);
        };
        check(expr, random);
    }

    @Property(tries = 10, seed = "11")
    void expressionsTooLargeForOneLoopAgreeToo(@ForAll Random random) {
        check(new Expr.Or(Stream.generate(() -> condition(random, 1)).limit(300).toList()), random);
        List<Expr.When> branches = Stream.generate(() -> new Expr.When(condition(random, 1), text(random, 1)))
                .limit(200)
                .toList();
        check(new Expr.Case(branches, text(random, 0), DataType.VARCHAR), random);
    }

    private static void check(Expr expr, Random random) {
        Evaluator evaluator = new Evaluator(new Layout(COLUMNS), expr);
        List<Lane> lanes = Layout.lanes(COLUMNS);
        for (int round = 0; round < 4; round++) {
            List<Supplier<Value>> columns =
                    lanes.stream().map(lane -> RandomRows.column(lane, random)).toList();
            for (Batch batch : RandomRows.batches(lanes, RandomRows.rows(columns, 40), random)) {
                Object expected = outcome(
                        batch,
                        row -> Interpreter.evaluate(expr, id -> batch.column(id).get(row)));
                Object actual = outcome(
                        batch, row -> evaluator.evaluate(batch).get(row) instanceof Value value ? kept(value) : null);
                assertThat(actual).as("%s", expr).isEqualTo(expected);
            }
        }
    }

    private static Value kept(Value value) {
        return value instanceof Bytes bytes ? bytes.copy() : value;
    }

    private static Object outcome(Batch batch, IntFunction<Value> valueOfRow) {
        try {
            return IntStream.range(0, batch.size())
                    .mapToObj(valueOfRow)
                    .map(String::valueOf)
                    .toList();
        } catch (FirnException e) {
            return e.code();
        }
    }

    private Expr number(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 10)) {
            case 0, 1 -> COLUMNS.get(random.nextInt(3));
            case 2 -> COLUMNS.getFirst();
            case 3 -> random.nextInt(9) == 0 ? Calls.nullOf(DataType.INTEGER) : Calls.integer(random.nextInt(20) + 1);
            case 4, 5, 6 ->
                functions.call(
                        List.of("+", "-", "*", "+", "/").get(random.nextInt(5)),
                        number(random, depth - 1),
                        number(random, depth - 1));
            case 7 -> casts.attempt(text(random, depth - 1), DataType.INTEGER);
            default ->
                choice(random, depth, casts.unify(List.of(number(random, depth - 1), number(random, depth - 1))));
        };
    }

    private Expr text(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 6)) {
            case 0, 1 -> COLUMNS.get(3 + random.nextInt(2));
            case 2 -> Calls.text(Integer.toString(random.nextInt(5)));
            case 3 -> functions.call("||", text(random, depth - 1), text(random, depth - 1));
            case 4 -> casts.explicit(number(random, depth - 1), DataType.VARCHAR);
            default -> choice(random, depth, List.of(text(random, depth - 1), text(random, depth - 1)));
        };
    }

    private Expr choice(Random random, int depth, List<Expr> two) {
        return switch (random.nextInt(3)) {
            case 0 -> new Expr.Coalesce(two, two.getFirst().type());
            case 1 -> Calls.share(two.get(0), shared -> Calls.choose(new Expr.IsNull(shared), two.get(1), shared));
            default ->
                new Expr.Case(
                        List.of(new Expr.When(condition(random, depth - 1), two.get(0))),
                        two.get(1),
                        two.getFirst().type());
        };
    }

    private Expr condition(Random random, int depth) {
        int below = Math.max(0, depth - 1);
        Supplier<Expr> operand = random.nextBoolean() ? () -> number(random, below) : () -> text(random, below);
        return switch (random.nextInt(depth == 0 ? 5 : 8)) {
            case 0, 1 -> casts.compare(Comparison.values()[random.nextInt(6)], operand.get(), operand.get());
            case 2 -> casts.notDistinct(operand.get(), operand.get());
            case 3 -> new Expr.IsNull(operand.get());
            case 4 -> casts.in(operand.get(), List.of(Calls.text("1"), Calls.text("0"), Calls.text("7")));
            case 5 -> new Expr.Not(condition(random, below));
            case 6 -> new Expr.And(List.of(condition(random, below), condition(random, below)));
            default -> new Expr.Or(List.of(condition(random, below), condition(random, below)));
        };
    }
}
