package dev.firn.engine.pipeline;

/** An operator that feeds another. */
public abstract class Relay implements Operator {
    protected final Operator next;

    protected Relay(Operator next) {
        this.next = next;
    }

    @Override
    public void beginMorsel(int morsel) {
        next.beginMorsel(morsel);
    }

    @Override
    public void endMorsel() {
        next.endMorsel();
    }

    @Override
    public boolean isSatisfied() {
        return next.isSatisfied();
    }

    @Override
    public void finish() {
        next.finish();
    }
}
