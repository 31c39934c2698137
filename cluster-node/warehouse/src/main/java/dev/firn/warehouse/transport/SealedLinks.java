package dev.firn.warehouse.transport;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.List;
import java.util.UUID;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * One node's ordered links to the others of one query, under AES-GCM. The key is the query's own, and reaches the nodes
 * with its plan. What was not sealed with it for this node, or comes a second time, is dropped.
 *
 * <pre>
 * query id | nonce: sender, receiver, count | sealed: whether more pieces follow, piece | tag
 *       16 |             2,        2,     8 |                                  1,     n |  16
 * </pre>
 */
public final class SealedLinks implements AutoCloseable {
    private static final int ID_BYTES = 16;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final int KEY_BYTES = 16;
    private static final int HEADER_BYTES = ID_BYTES + NONCE_BYTES;
    private static final int PIECE_BYTES = Transport.MAX_MESSAGE_BYTES - HEADER_BYTES - 1 - TAG_BYTES;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Transport transport;
    private final UUID query;
    private final SecretKeySpec key;
    private final int self;
    private final List<Link> links;
    private final Listener listener;
    private final Cipher opener = newCipher();

    /** Called on the transport's thread. */
    public interface Listener {
        void received(int sender, Bytes message);

        void failed(Throwable failure);
    }

    public SealedLinks(
            Transport transport, UUID query, Bytes key, List<InetSocketAddress> nodes, int self, Listener listener) {
        this.transport = transport;
        this.query = query;
        this.key = new SecretKeySpec(key.toArray(), "AES");
        this.self = self;
        this.links = nodes.stream().map(Link::new).toList();
        this.listener = listener;
        transport.listen(query, this::receive);
    }

    public static Bytes newKey() {
        byte[] key = new byte[KEY_BYTES];
        RANDOM.nextBytes(key);
        return Bytes.of(key);
    }

    private static final class Link {
        private final InetSocketAddress address;
        private final Cipher sealer = newCipher();
        private final ByteArrayOutputStream pieces = new ByteArrayOutputStream();
        private long sent;
        private long received;

        Link(InetSocketAddress address) {
            this.address = address;
        }
    }

    public void send(int receiver, Bytes message, Runnable checkCancelled) {
        Link link = links.get(receiver);
        synchronized (link) {
            int from = 0;
            do {
                int to = Math.min(message.length(), from + PIECE_BYTES);
                transport.send(
                        link.address,
                        seal(link, receiver, message.slice(from, to), to < message.length()),
                        checkCancelled);
                from = to;
            } while (from < message.length());
        }
    }

    private byte[] seal(Link link, int receiver, Bytes piece, boolean more) {
        byte[] sealed = new byte[HEADER_BYTES + 1 + piece.length() + TAG_BYTES];
        ByteBuffer.wrap(sealed)
                .putLong(query.getMostSignificantBits())
                .putLong(query.getLeastSignificantBits())
                .putChar((char) self)
                .putChar((char) receiver)
                .putLong(link.sent++)
                .put((byte) (more ? 1 : 0))
                .put(piece.array(), piece.offset(), piece.length());
        try {
            link.sealer.init(Cipher.ENCRYPT_MODE, key, nonce(sealed));
            link.sealer.doFinal(sealed, HEADER_BYTES, 1 + piece.length(), sealed, HEADER_BYTES);
            return sealed;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private void receive(byte[] sealed) {
        if (sealed.length <= HEADER_BYTES + TAG_BYTES) {
            return;
        }
        ByteBuffer message = ByteBuffer.wrap(sealed).position(ID_BYTES);
        int sender = message.getChar();
        int receiver = message.getChar();
        long count = message.getLong();
        if (receiver != self || sender >= links.size() || count < links.get(sender).received) {
            return;
        }
        try {
            opener.init(Cipher.DECRYPT_MODE, key, nonce(sealed));
            accept(sender, count, opener.doFinal(sealed, HEADER_BYTES, message.remaining()));
        } catch (AEADBadTagException _) {
            // Anyone can send to a UDP port, so a forgery must not be able to fail the query.
        } catch (GeneralSecurityException | RuntimeException | OutOfMemoryError e) {
            listener.failed(e);
        }
    }

    private void accept(int sender, long count, byte[] opened) {
        Link link = links.get(sender);
        if (count != link.received) {
            throw ErrorCode.NODE_LOST.error("Rows from the node at " + link.address + " were lost on the way.");
        }
        link.received++;
        boolean more = opened[0] != 0;
        if (!more && link.pieces.size() == 0) {
            listener.received(sender, Bytes.of(opened).slice(1, opened.length));
            return;
        }
        link.pieces.write(opened, 1, opened.length - 1);
        if (!more) {
            listener.received(sender, Bytes.of(link.pieces.toByteArray()));
            link.pieces.reset();
        }
    }

    private static GCMParameterSpec nonce(byte[] message) {
        return new GCMParameterSpec(TAG_BYTES * Byte.SIZE, message, ID_BYTES, NONCE_BYTES);
    }

    private static Cipher newCipher() {
        try {
            return Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        transport.forget(query);
    }
}
