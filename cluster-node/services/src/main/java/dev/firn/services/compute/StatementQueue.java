package dev.firn.services.compute;

import dev.firn.services.cluster.PeerProtocol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;

/** Lets one node's statements into one warehouse, a few at a time and in the order in which they came. */
final class StatementQueue {
    /** How soon a waiter notices a cancellation or its timeout. */
    private static final long POLL_NANOS = 100_000_000;

    private final Deque<Thread> waiting = new ArrayDeque<>();
    private int running;
    private int limit;

    /** Waits for a place. {@code whileWaiting} is called now and then, and throws to give up. */
    void enter(int concurrency, Runnable whileWaiting) {
        Thread self = Thread.currentThread();
        synchronized (this) {
            limit = concurrency;
            waiting.add(self);
        }
        try {
            while (!takePlace(self)) {
                whileWaiting.run();
                LockSupport.parkNanos(POLL_NANOS);
            }
        } finally {
            synchronized (this) {
                waiting.remove(self);
                wakeFirst();
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // A thread is known by its identity.
    private synchronized boolean takePlace(Thread self) {
        boolean free = running < limit && waiting.peek() == self;
        if (free) {
            waiting.remove();
            running++;
        }
        return free;
    }

    /** For work too small to be worth waiting for a place. */
    synchronized void enterAtOnce() {
        running++;
    }

    synchronized void leave() {
        running--;
        wakeFirst();
    }

    synchronized void setLimit(int concurrency) {
        limit = concurrency;
        wakeFirst();
    }

    private void wakeFirst() {
        if (running < limit && !waiting.isEmpty()) {
            LockSupport.unpark(waiting.peek());
        }
    }

    synchronized PeerProtocol.Load load() {
        return new PeerProtocol.Load(running, waiting.size());
    }
}
