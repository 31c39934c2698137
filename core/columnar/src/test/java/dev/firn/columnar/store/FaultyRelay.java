package dev.firn.columnar.store;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Passes loopback connections on to a server, and spoils the next few as it is told. */
final class FaultyRelay implements AutoCloseable {
    enum Fault {
        /** Answers 503 by itself. */
        BUSY,
        /** Drops the connection in the middle of a body, whichever way that goes. */
        CUT,
        SLOW
    }

    private static final int BYTES_BEFORE_CUT = 100_000;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
    private final Queue<Socket> clients = new ConcurrentLinkedQueue<>();

    FaultyRelay(int serverPort) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                clients.add(client);
                inBackground(() -> serve(client, faults.poll(), serverPort));
            }
        });
    }

    /** A task ends with an exception when its socket is closed, which is as intended. */
    private static void inBackground(Callable<?> task) {
        Thread.startVirtualThread(new FutureTask<>(task));
    }

    private static long serve(Socket client, @Nullable Fault fault, int serverPort)
            throws IOException, InterruptedException {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            if (fault == Fault.BUSY) {
                client.getInputStream().read(new byte[8192]);
                client.getOutputStream()
                        .write("HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
                                .getBytes(StandardCharsets.US_ASCII));
                return 0;
            }
            Thread.sleep(fault == Fault.SLOW ? 500 : 0);
            long limit = fault == Fault.CUT ? BYTES_BEFORE_CUT : Long.MAX_VALUE;
            inBackground(() -> copy(client, server, limit));
            return copy(server, client, limit);
        }
    }

    private static long copy(Socket from, Socket to, long limit) throws IOException {
        try (from;
                to) {
            byte[] buffer = new byte[16_384];
            long copied = 0;
            for (int count = 0;
                    count >= 0 && copied < limit;
                    count = from.getInputStream().read(buffer)) {
                to.getOutputStream().write(buffer, 0, count);
                copied += count;
            }
            return copied;
        }
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Also drops the open connections, so that the next requests meet the faults. */
    void failNext(Fault... next) throws IOException {
        faults.addAll(List.of(next));
        for (Socket client = clients.poll(); client != null; client = clients.poll()) {
            client.close();
        }
    }

    int faultsLeft() {
        return faults.size();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        failNext();
    }
}
