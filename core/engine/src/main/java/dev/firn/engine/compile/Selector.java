package dev.firn.engine.compile;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows for which a condition is TRUE, for one worker. */
public final class Selector {
    private final Evaluator evaluator;

    public Selector(List<Expr.Column> input, Expr condition) {
        evaluator = new Evaluator(new Layout(input), isTrue(condition));
    }

    /** Never NULL. A row that one conjunct leaves undecided is out, and so does not reach the next. */
    private static Expr isTrue(Expr condition) {
        return switch (condition) {
            case Expr.And _, Expr.Or _ -> Exprs.mapChildren(condition, Selector::isTrue);
            default -> new Expr.Coalesce(List.of(condition, Expr.FALSE), DataType.BOOLEAN);
        };
    }

    /** Writes the rows that pass to {@code rowsOut}, which has room for the whole batch, and gives their number. */
    public int select(Batch batch, int[] rowsOut) {
        long[] passes = ((LongVector) evaluator.evaluate(batch)).values();
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            rowsOut[count] = row;
            count += (int) passes[row];
        }
        return count;
    }

    /**
     * The entries that pass a condition on one text column, or null if one raises an error. Workers that name the same
     * {@code subject} share the work.
     */
    public long @Nullable [] selectAmong(BytesVector dictionary, Object subject) {
        Vector truths = Tabulation.shared(Lane.INTEGER, dictionary.size(), subject, dictionary)
                .complete(entries -> {
                    int[] offsets =
                            Arrays.copyOfRange(dictionary.offsets(), entries[0], entries[0] + entries.length + 1);
                    BytesVector stretch = new BytesVector(entries.length, dictionary.data(), offsets, null);
                    return evaluator.evaluate(new Batch(entries.length, List.of(stretch)));
                });
        return truths instanceof LongVector passes
                ? LongStream.range(0, passes.size())
                        .filter(entry -> passes.values()[(int) entry] != 0)
                        .toArray()
                : null;
    }
}
