package dev.firn.functions.generation;

import dev.firn.functions.routine.CallState;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;

/** One call site's unguessable bits. The generator behind {@code UUID.randomUUID} has one lock for all workers. */
public final class SecureBits implements CallState {
    private final ByteBuffer drawn = ByteBuffer.allocate(4096).position(4096);
    private final SecureRandom source;

    public SecureBits() throws NoSuchAlgorithmException {
        source = SecureRandom.getInstance("DRBG");
    }

    long next() {
        if (!drawn.hasRemaining()) {
            source.nextBytes(drawn.clear().array());
        }
        return drawn.getLong();
    }
}
