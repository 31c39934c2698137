package dev.firn.engine.pipeline;

import dev.firn.columnar.vector.Batch;
import java.util.List;

/** One source's morsels, and after them another's, which wait until all of the first have been read. */
public final class Barrier {
    private final QueryContext context;
    private int unread;

    private Barrier(QueryContext context) {
        this.context = context;
    }

    public static Source between(QueryContext context, Source first, Source second) {
        Barrier barrier = new Barrier(context);
        return Sources.concat(List.of(barrier.counted(first), second.through(out -> new Relay(out) {
            @Override
            public void beginMorsel(int morsel) {
                barrier.await();
            }

            @Override
            public void accept(Batch batch) {
                next.accept(batch);
            }
        })));
    }

    private Source counted(Source source) {
        return new ForwardingSource(source) {
            @Override
            protected int claimFrom(Reader reader) {
                int morsel = reader.claim();
                change(morsel == NO_MORSEL ? 0 : 1);
                return morsel;
            }

            @Override
            protected void readFrom(Reader reader, int morsel, Operator out) {
                reader.read(morsel, out);
                change(-1);
            }
        };
    }

    private synchronized void change(int morsels) {
        unread += morsels;
        notifyAll();
    }

    private synchronized void await() {
        context.waitOn(this, () -> unread == 0);
    }
}
