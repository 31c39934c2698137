package dev.firn.engine.pipeline;

import dev.firn.engine.memory.MemoryBudget;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A node's means of running queries. Each query uses up to {@code parallelism} threads, and the operating system
 * shares the cores among queries, so a long one never makes a short one wait for a thread.
 */
public final class Workers implements AutoCloseable {
    /** Expressions and plans are walked recursively. */
    private static final long STACK_BYTES = 16 << 20;

    private final int parallelism;
    private final MemoryBudget memory;
    private final Path spillFolder;
    private final ExecutorService threads = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("firn-worker-", 1)
            .daemon()
            .stackSize(STACK_BYTES)
            .factory());

    public Workers(int parallelism, MemoryBudget memory, Path spillFolder) {
        this.parallelism = parallelism;
        this.memory = memory;
        this.spillFolder = spillFolder;
    }

    public int parallelism() {
        return parallelism;
    }

    public MemoryBudget memory() {
        return memory;
    }

    public Path spillFolder() {
        return spillFolder;
    }

    /** Platform threads. A query's own thread should be one, since it computes too and virtual threads never yield. */
    public ExecutorService threads() {
        return threads;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
