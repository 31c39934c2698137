package dev.firn.gateway;

import dev.firn.gateway.http.Response;
import dev.firn.gateway.http.Router;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets a node finish the requests that it has, and take no new work. */
final class Drain {
    /** A client goes from one poll or chunk to the next at once, so this much quiet means that all have finished. */
    private static final Duration QUIET = Duration.ofMillis(200);

    private final AtomicInteger active = new AtomicInteger();
    private volatile long lastEnd = System.nanoTime();
    private volatile boolean draining;

    /** An endpoint that gives the refusal instead once the node is stopping. */
    Router.Endpoint refusing(Response refusal, Router.Endpoint endpoint) {
        return request -> draining ? refusal : awaited(endpoint).answer(request);
    }

    /** An endpoint that the node waits for before it stops. */
    Router.Endpoint awaited(Router.Endpoint endpoint) {
        return request -> {
            active.incrementAndGet();
            try {
                return endpoint.answer(request);
            } finally {
                lastEnd = System.nanoTime();
                active.decrementAndGet();
            }
        };
    }

    void run(Duration limit) throws InterruptedException {
        draining = true;
        long start = System.nanoTime();
        while ((active.get() > 0 || System.nanoTime() - lastEnd < QUIET.toNanos())
                && System.nanoTime() - start < limit.toNanos()) {
            Thread.sleep(20);
        }
    }
}
