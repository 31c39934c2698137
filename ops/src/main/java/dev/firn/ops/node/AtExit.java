package dev.firn.ops.node;

import java.io.Closeable;
import java.io.IOException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Closes what is still open when this process is stopped, newest first, so that a node ends before its folder goes. */
final class AtExit {
    private static final Deque<Closeable> OPEN = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(AtExit::closeAll));
    }

    private AtExit() {}

    static void close(Closeable resource) {
        OPEN.addFirst(resource);
    }

    static void forget(Closeable resource) {
        OPEN.remove(resource);
    }

    private static void closeAll() {
        for (Closeable resource : OPEN) {
            try {
                resource.close();
            } catch (IOException failure) {
                System.err.println("Could not clean up: " + failure.getMessage());
            }
        }
    }
}
