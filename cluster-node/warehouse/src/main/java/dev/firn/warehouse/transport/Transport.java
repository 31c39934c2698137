package dev.firn.warehouse.transport;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.meter.Meter;
import io.aeron.Aeron;
import io.aeron.FragmentAssembler;
import io.aeron.Publication;
import io.aeron.Subscription;
import io.aeron.driver.MediaDriver;
import io.aeron.driver.ThreadingMode;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.AgentInvoker;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One UDP port, and one stream to each peer that all queries share. A sender waits while its peer's window is full.
 * Receivers take every message at once, so no query holds up another's. One thread both drives Aeron and receives.
 */
public final class Transport implements AutoCloseable {
    static final int MAX_MESSAGE_BYTES = 256 << 10;

    private static final Logger LOG = LoggerFactory.getLogger(Transport.class);
    private static final int STREAM = 1;
    private static final int TERM_BYTES = 4 << 20;
    private static final int WINDOW_BYTES = 1 << 20;
    private static final int LOOPBACK_MTU = 16 << 10;
    private static final int FRAGMENTS_PER_POLL = 256;
    private static final long BUSY_PAUSE = TimeUnit.MICROSECONDS.toNanos(150);

    /** While a node computes, each look for messages takes time from that. */
    private static final long QUERY_PAUSE = TimeUnit.MILLISECONDS.toNanos(2);

    private static final long IDLE_PAUSE = TimeUnit.MILLISECONDS.toNanos(20);
    /** The driver and its client share a process, so a long silence means that both were paused, not that one died. */
    private static final Duration PATIENCE = Duration.ofDays(30);

    private final Map<UUID, Consumer<byte[]>> receivers = new ConcurrentHashMap<>();
    private final Map<InetSocketAddress, Publication> publications = new ConcurrentHashMap<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private final MediaDriver driver;
    private final Thread thread;
    private final Aeron aeron;
    private volatile @Nullable Subscription subscription;
    private volatile boolean closed;

    public Transport(InetSocketAddress address, Path folder) {
        driver = MediaDriver.launch(settings(address, folder));
        thread = Thread.ofPlatform().name("firn-exchange").daemon().start(this::drive);
        aeron = Aeron.connect(new Aeron.Context()
                .aeronDirectoryName(driver.aeronDirectoryName())
                .driverTimeoutMs(PATIENCE.toMillis())
                .errorHandler(Transport::report));
        try {
            subscription = aeron.addSubscription(channel(address), STREAM);
        } catch (RuntimeException e) {
            close();
            throw ErrorCode.NODE_LOST.error("Cannot exchange rows on UDP " + address + ": " + e.getMessage(), e);
        }
    }

    private static MediaDriver.Context settings(InetSocketAddress address, Path folder) {
        MediaDriver.Context settings = new MediaDriver.Context()
                .aeronDirectoryName(folder.toString())
                .dirDeleteOnStart(true)
                .dirDeleteOnShutdown(true)
                .threadingMode(ThreadingMode.INVOKER)
                .termBufferSparseFile(true)
                .publicationTermBufferLength(TERM_BYTES)
                .initialWindowLength(WINDOW_BYTES)
                .socketRcvbufLength(2 * WINDOW_BYTES)
                .socketSndbufLength(2 * WINDOW_BYTES)
                .clientLivenessTimeoutNs(PATIENCE.toNanos())
                .publicationUnblockTimeoutNs(2 * PATIENCE.toNanos())
                .errorHandler(Transport::report);
        return address.getAddress().isLoopbackAddress() ? settings.mtuLength(LOOPBACK_MTU) : settings;
    }

    private static String channel(InetSocketAddress address) {
        String host = address.getHostString();
        return "aeron:udp?endpoint=" + (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }

    private static void report(Throwable failure) {
        LOG.warn("The exchange between nodes met an error", failure);
    }

    /** The receiver gets each message for that query, on the transport's thread. */
    void listen(UUID query, Consumer<byte[]> receiver) {
        receivers.put(query, receiver);
        LockSupport.unpark(thread);
    }

    /** Looks for messages often while that thread waits for some. */
    public <T> T hurrying(Supplier<T> wait) {
        waiting.incrementAndGet();
        LockSupport.unpark(thread);
        try {
            return wait.get();
        } finally {
            waiting.decrementAndGet();
        }
    }

    void forget(UUID query) {
        receivers.remove(query);
    }

    /** The message starts with a query's id. {@code checkCancelled} is what ends the wait for a dead peer. */
    void send(InetSocketAddress peer, byte[] message, Runnable checkCancelled) {
        Publication publication = publications.computeIfAbsent(peer, _ -> aeron.addPublication(channel(peer), STREAM));
        DirectBuffer buffer = new UnsafeBuffer(message);
        for (long result = publication.offer(buffer); result < 0; result = publication.offer(buffer)) {
            if (result == Publication.CLOSED || result == Publication.MAX_POSITION_EXCEEDED) {
                disconnect(peer);
                throw ErrorCode.NODE_LOST.error("The stream to the node at " + peer + " was closed.");
            }
            checkCancelled.run();
            LockSupport.unpark(thread);
            LockSupport.parkNanos(BUSY_PAUSE);
        }
        Meter.EXCHANGE_SENT_BYTES_TOTAL.add(message.length);
        LockSupport.unpark(thread);
    }

    /** Frees the stream to a node that has gone. */
    public void disconnect(InetSocketAddress peer) {
        Publication publication = publications.remove(peer);
        if (publication != null) {
            publication.close();
        }
    }

    private void drive() {
        AgentInvoker invoker = driver.sharedAgentInvoker();
        FragmentAssembler assembler =
                new FragmentAssembler((buffer, offset, length, _) -> deliver(buffer, offset, length));
        long lastWork = System.nanoTime();
        long lastQuery = lastWork;
        while (!closed) {
            Subscription own = subscription;
            int work = invoker.invoke() + (own == null ? 0 : own.poll(assembler, FRAGMENTS_PER_POLL));
            long now = System.nanoTime();
            lastQuery = receivers.isEmpty() ? lastQuery : now;
            if (work > 0) {
                lastWork = now;
            } else if (now - lastQuery > 5 * IDLE_PAUSE) {
                // Not sooner, as a query's last messages may still be on their way when it ends here.
                LockSupport.parkNanos(IDLE_PAUSE);
            } else {
                LockSupport.parkNanos(waiting.get() > 0 || now - lastWork < QUERY_PAUSE / 2 ? BUSY_PAUSE : QUERY_PAUSE);
            }
        }
    }

    private void deliver(DirectBuffer buffer, int offset, int length) {
        if (length < 2 * Long.BYTES) {
            return;
        }
        byte[] bytes = new byte[length];
        buffer.getBytes(offset, bytes);
        ByteBuffer message = ByteBuffer.wrap(bytes);
        Consumer<byte[]> receiver = receivers.get(new UUID(message.getLong(), message.getLong()));
        if (receiver != null) {
            Meter.EXCHANGE_RECEIVED_BYTES_TOTAL.add(length);
            receiver.accept(bytes);
        }
    }

    @Override
    public void close() {
        aeron.close();
        closed = true;
        LockSupport.unpark(thread);
        try {
            thread.join();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        driver.close();
    }
}
