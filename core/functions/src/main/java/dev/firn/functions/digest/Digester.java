package dev.firn.functions.digest;

import dev.firn.columnar.value.Bytes;
import dev.firn.functions.routine.CallState;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.jspecify.annotations.Nullable;

/** One call site's message digest. */
public final class Digester implements CallState {
    private @Nullable MessageDigest digest;

    public Bytes digest(String algorithm, Bytes value) {
        try {
            if (digest == null || !digest.getAlgorithm().equals(algorithm)) {
                digest = MessageDigest.getInstance(algorithm);
            }
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        digest.update(value.array(), value.offset(), value.length());
        return Bytes.of(digest.digest());
    }
}
