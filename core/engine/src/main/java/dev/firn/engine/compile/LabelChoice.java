package dev.firn.engine.compile;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesBuffer;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr;
import java.util.ArrayList;
import java.util.List;

/** A CASE whose results are all text constants. It computes the branch's number, as a code into those constants. */
final class LabelChoice {
    private final Evaluator branchNumbers;
    private final Vector labels;
    private final VectorBuffer results = new BytesBuffer();
    private int[] chosen = {};

    LabelChoice(Layout layout, Expr.Case choice) {
        BytesBuffer constants = new BytesBuffer();
        List<Expr.When> numbered = new ArrayList<>();
        for (Expr.When branch : choice.branches()) {
            numbered.add(new Expr.When(branch.condition(), add(branch.result(), constants)));
        }
        branchNumbers =
                new Evaluator(layout, new Expr.Case(numbered, add(choice.otherwise(), constants), DataType.COUNT));
        labels = DictionaryVector.of((BytesVector) constants.view());
    }

    static boolean suits(Expr.Case choice) {
        return choice.type().lane() == Lane.BYTES
                && choice.otherwise() instanceof Expr.Literal
                && choice.branches().stream().allMatch(branch -> branch.result() instanceof Expr.Literal);
    }

    private static Expr add(Expr label, BytesBuffer constants) {
        constants.append(((Expr.Literal) label).value());
        return new Expr.Literal(Int128.of(constants.size() - 1L), DataType.COUNT);
    }

    Vector evaluate(Batch batch) {
        long[] numbers = ((LongVector) branchNumbers.evaluate(batch)).values();
        chosen = chosen.length < batch.size() ? new int[batch.size()] : chosen;
        for (int row = 0; row < batch.size(); row++) {
            chosen[row] = (int) numbers[row];
        }
        results.clear();
        results.gather(labels, chosen, 0, batch.size());
        return results.view();
    }
}
