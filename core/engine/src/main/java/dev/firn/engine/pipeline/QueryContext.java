package dev.firn.engine.pipeline;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.memory.Reservation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One query's share of a node: threads, memory, counters, and the means to stop it. */
public final class QueryContext implements AutoCloseable {
    private static final long CANCEL_CHECK_MILLIS = 20;

    private final Workers workers;
    private final boolean forceSpilling;
    private final Counters counters = new Counters();
    private final Queue<Runnable> cleanUps = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    /** A thread is here once for each task that it is inside. Guarded by itself. */
    private final List<Thread> running = new ArrayList<>();

    public QueryContext(Workers workers, boolean forceSpilling) {
        this.workers = workers;
        this.forceSpilling = forceSpilling;
    }

    public int parallelism() {
        return workers.parallelism();
    }

    /** Whether that much can be held without spilling, and still leave most of the node's budget to others. */
    public boolean canHold(long bytes) {
        return !forceSpilling && bytes <= workers.memory().limit() / 4;
    }

    public Path spillFolder() {
        return workers.spillFolder();
    }

    /** The query's totals. */
    public Counters counters() {
        return counters;
    }

    /** {@code purpose} names the holder in an out-of-memory error, such as "a sort". */
    public Reservation reserve(String purpose) {
        Reservation reservation = new Reservation(workers.memory(), purpose, forceSpilling);
        onClose(reservation::close);
        return reservation;
    }

    /** Runs when the query ends, however it ends. */
    public void onClose(Runnable cleanUp) {
        cleanUps.add(cleanUp);
    }

    /** Stops the query with that error, unless it has one. Its workers are interrupted, to end any wait. */
    public void cancel(Throwable reason) {
        if (failure.compareAndSet(null, reason)) {
            synchronized (running) {
                running.forEach(Thread::interrupt);
            }
        }
    }

    /** Throws the query's first error, if there is one. Long loops call it now and then. */
    public void checkCancelled() {
        switch (failure.get()) {
            case null -> {}
            case OutOfMemoryError error ->
                throw ErrorCode.OUT_OF_MEMORY.error("The query does not fit in the node's memory.", error);
            case RuntimeException exception -> throw exception;
            case Throwable other -> throw ErrorCode.INTERNAL.error("Internal error: " + other, other);
        }
    }

    /** Waits for the result, or until the query is stopped. */
    public <T extends @Nullable Object> T await(CompletableFuture<T> result) {
        while (true) {
            try {
                return result.get(CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                // Only the check below is due.
            } catch (ExecutionException e) {
                cancel(Objects.requireNonNullElse(e.getCause(), e));
            } catch (InterruptedException e) {
                cancel(ErrorCode.CANCELLED.error("The query was interrupted.", e));
            }
            checkCancelled();
        }
    }

    /** Waits on a monitor that the caller holds, until the condition is true or the query is stopped. */
    public void waitOn(Object monitor, BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean()) {
                checkCancelled();
                monitor.wait();
            }
        } catch (InterruptedException e) {
            cancel(ErrorCode.CANCELLED.error("SQL execution canceled", e));
            checkCancelled();
        }
    }

    /** Runs a pipeline to its end, then closes its source. */
    public void run(Source source, Sink sink) {
        try {
            parallel(Math.min(source.parallelism(), parallelism()), _ -> drain(source.open(), sink.open()));
        } finally {
            source.close();
        }
    }

    private void drain(Source.Reader reader, Operator operator) {
        Operator checked = new Relay(operator) {
            @Override
            public void accept(Batch batch) {
                checkCancelled();
                next.accept(batch);
            }
        };
        while (!operator.isSatisfied()) {
            checkCancelled();
            int morsel = reader.claim();
            if (morsel == Source.NO_MORSEL) {
                break;
            }
            operator.beginMorsel(morsel);
            reader.read(morsel, checked);
            operator.endMorsel();
        }
        operator.finish();
    }

    /** Runs tasks 0 to {@code tasks - 1}, started in order, on this thread and others. An error fails the query. */
    public void parallel(int tasks, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        Phaser busy = new Phaser(1);
        for (int helper = 1; helper < Math.min(tasks, parallelism()); helper++) {
            workers.threads().execute(() -> {
                // A helper that wakes after the last task finds the phaser ended, and is not waited for.
                if (busy.register() >= 0) {
                    work(next, tasks, task);
                    busy.arriveAndDeregister();
                }
            });
        }
        work(next, tasks, task);
        busy.awaitAdvance(busy.arriveAndDeregister());
        checkCancelled();
    }

    private void work(AtomicInteger next, int tasks, IntConsumer task) {
        synchronized (running) {
            running.add(Thread.currentThread());
        }
        try {
            for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement()) {
                checkCancelled();
                task.accept(index);
            }
        } catch (RuntimeException | Error e) {
            cancel(e);
        } finally {
            synchronized (running) {
                running.remove(Thread.currentThread());
                if (failure.get() != null) {
                    Thread.interrupted();
                }
            }
        }
    }

    @Override
    public void close() {
        for (Runnable cleanUp = cleanUps.poll(); cleanUp != null; cleanUp = cleanUps.poll()) {
            cleanUp.run();
        }
    }
}
