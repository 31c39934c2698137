package dev.firn.engine.memory;

import dev.firn.columnar.error.ErrorCode;

/** The memory that one part of a query holds. What is not closed earlier is given back when the query ends. */
public final class Reservation implements AutoCloseable {
    /** Operators that can spill leave the rest to those that cannot, and to reading back what was spilled. */
    private static final double SPILLABLE_SHARE = 0.7;

    private final MemoryBudget budget;
    private final String purpose;
    private final boolean forceSpilling;
    private long bytes;

    public Reservation(MemoryBudget budget, String purpose, boolean forceSpilling) {
        this.budget = budget;
        this.purpose = purpose;
        this.forceSpilling = forceSpilling;
    }

    /** For memory that could go to disk instead. False means: spill. */
    public synchronized boolean tryResize(long newBytes) {
        return !(forceSpilling && newBytes > 0) && change(newBytes, (long) (budget.limit() * SPILLABLE_SHARE));
    }

    /** For memory that the query cannot do without. It fails the query when the budget is used up. */
    public synchronized void resize(long newBytes) {
        if (!change(newBytes, budget.limit())) {
            throw ErrorCode.OUT_OF_MEMORY.error(
                    "The query does not fit in memory: %s needs %d MB, and %d MB of the node's %d MB are in use."
                            .formatted(purpose, newBytes >> 20, budget.used() >> 20, budget.limit() >> 20));
        }
    }

    private boolean change(long newBytes, long ceiling) {
        if (newBytes != bytes && !budget.tryTake(newBytes - bytes, ceiling)) {
            return false;
        }
        bytes = newBytes;
        return true;
    }

    @Override
    public void close() {
        resize(0);
    }
}
