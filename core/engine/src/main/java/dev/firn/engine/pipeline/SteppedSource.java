package dev.firn.engine.pipeline;

import dev.firn.columnar.vector.Batch;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A source followed by one streaming step. */
record SteppedSource(Source input, UnaryOperator<Operator> step) implements Source {
    @Override
    public int parallelism() {
        return input.parallelism();
    }

    @Override
    public Reader open() {
        return new StepReader(input.open(), step);
    }

    @Override
    public void close() {
        input.close();
    }

    /** It is also the step's downstream: the morsel's start and end are for whoever reads this source to announce. */
    private static final class StepReader implements Reader, Operator {
        private final Reader input;
        private final UnaryOperator<Operator> stepFactory;
        private @Nullable Operator step;
        private Operator out = _ -> {};

        StepReader(Reader input, UnaryOperator<Operator> stepFactory) {
            this.input = input;
            this.stepFactory = stepFactory;
        }

        @Override
        public int claim() {
            return input.claim();
        }

        @Override
        public void read(int morsel, Operator downstream) {
            out = downstream;
            if (step == null) {
                step = stepFactory.apply(this);
            }
            step.beginMorsel(morsel);
            input.read(morsel, step);
            step.endMorsel();
        }

        @Override
        public void accept(Batch batch) {
            out.accept(batch);
        }

        @Override
        public boolean isSatisfied() {
            return out.isSatisfied();
        }
    }
}
