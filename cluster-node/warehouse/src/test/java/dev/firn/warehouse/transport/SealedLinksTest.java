package dev.firn.warehouse.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One transport, which sends to itself, so that a test can see and alter what travels. */
@Timeout(60)
class SealedLinksTest implements SealedLinks.Listener {
    private static final Runnable NEVER_CANCELLED = () -> {};

    private static InetSocketAddress address;
    private static Transport transport;

    private final UUID query = UUID.randomUUID();
    private final Bytes key = SealedLinks.newKey();
    private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        try (DatagramSocket free = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            address = new InetSocketAddress("127.0.0.1", free.getLocalPort());
        }
        transport = new Transport(address, folder.resolve("exchange"));
    }

    @AfterAll
    static void stop() {
        transport.close();
    }

    @Override
    public void received(int sender, Bytes message) {
        events.add(message);
    }

    @Override
    public void failed(Throwable failure) {
        events.add(failure);
    }

    @Test
    void carriesAMessageLargerThanTheWindow() throws InterruptedException {
        byte[] large = new byte[9_000_001];
        new Random(1).nextBytes(large);
        SealedLinks sender = links(key, 0);
        try (SealedLinks _ = links(key, 1)) {
            sender.send(1, Bytes.of(large), NEVER_CANCELLED);
            assertThat(events.take().equals(Bytes.of(large))).isTrue();
        }
    }

    @Test
    void dropsWhatIsForgedAlteredOrRepeated() throws InterruptedException {
        byte[] forged = capture(SealedLinks.newKey(), "forged").getFirst();
        List<byte[]> genuine = capture(key, "first secret", "second secret");
        byte[] altered = genuine.getFirst().clone();
        altered[altered.length - 20] ^= 1;
        assertThat(new String(genuine.getFirst(), StandardCharsets.ISO_8859_1)).doesNotContain("secret");

        try (SealedLinks _ = links(key, 1)) {
            for (byte[] message :
                    List.of(forged, altered, new byte[3], genuine.get(0), genuine.get(0), genuine.get(1))) {
                transport.send(address, message, NEVER_CANCELLED);
            }
            assertThat(List.of(events.take(), events.take()))
                    .containsExactly(Bytes.of("first secret"), Bytes.of("second secret"));
        }
    }

    @Test
    void aGapFailsTheQuery() throws InterruptedException {
        byte[] second = capture(key, "first", "second").getLast();
        try (SealedLinks _ = links(key, 1)) {
            transport.send(address, second, NEVER_CANCELLED);
            assertThat(events.take())
                    .isInstanceOfSatisfying(
                            FirnException.class,
                            error -> assertThat(error.code()).isEqualTo(ErrorCode.NODE_LOST));
        }
    }

    private List<byte[]> capture(Bytes sealedWith, String... texts) throws InterruptedException {
        SealedLinks sender = links(sealedWith, 0);
        BlockingQueue<byte[]> seen = new LinkedBlockingQueue<>();
        transport.listen(query, seen::add);
        List<byte[]> messages = new ArrayList<>();
        for (String text : texts) {
            sender.send(1, Bytes.of(text), NEVER_CANCELLED);
            messages.add(seen.take());
        }
        return messages;
    }

    /** The last one made is the one that receives. */
    private SealedLinks links(Bytes sealedWith, int self) {
        return new SealedLinks(transport, query, sealedWith, List.of(address, address), self, this);
    }
}
