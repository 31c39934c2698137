package dev.firn.engine.memory;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes that all running queries of a node may hold together. */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    public long used() {
        return used.get();
    }

    /** Takes the bytes if the total then stays within {@code ceiling}. A negative amount gives bytes back. */
    boolean tryTake(long bytes, long ceiling) {
        while (true) {
            long before = used.get();
            if (bytes > 0 && before + bytes > ceiling) {
                return false;
            } else if (used.compareAndSet(before, before + bytes)) {
                return true;
            }
        }
    }
}
