package dev.firn.server.node;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import javax.management.NotificationEmitter;

/**
 * Keeps the process's memory near what its queries use. The parallel collector would let the arrays of finished queries
 * fill the largest heap allowed before it freed any, although freeing them takes it very little time.
 */
public final class HeapPacer {
    private static final long LEAST_GROWTH = 384L << 20;

    private HeapPacer() {}

    /** Does nothing under another collector. */
    public static void start() {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals("PS Old Gen")) {
                for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
                    ((NotificationEmitter) collector)
                            .addNotificationListener((_, _) -> collectIfGrown(pool), null, null);
                }
            }
        }
    }

    /** In proportion to what survived last time, so that collecting costs a fixed share of allocating. */
    private static void collectIfGrown(MemoryPoolMXBean old) {
        long survived = old.getCollectionUsage().getUsed();
        if (old.getUsage().getUsed() > survived + Math.max(LEAST_GROWTH, survived)) {
            System.gc();
        }
    }
}
