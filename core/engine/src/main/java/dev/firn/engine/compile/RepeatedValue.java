package dev.firn.engine.compile;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.expression.Expr;

/** A literal as a vector. Text becomes a dictionary of one entry, so that it is not copied for each row. */
final class RepeatedValue {
    private final Vector single;
    private final VectorBuffer repeated;

    RepeatedValue(Expr.Literal literal) {
        VectorBuffer one = VectorBuffer.of(literal.type().lane());
        one.append(literal.value());
        single = one.view() instanceof BytesVector flat ? DictionaryVector.of(flat) : one.view();
        repeated = VectorBuffer.of(literal.type().lane());
    }

    Vector evaluate(Batch batch) {
        if (repeated.size() != batch.size()) {
            repeated.clear();
            repeated.gather(single, new int[batch.size()], 0, batch.size());
        }
        return repeated.view();
    }
}
