package dev.firn.services.api;

import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** A node's way in for clients. A user's mistake is a {@code FirnException}. */
public interface SqlService {
    /** Blocks while the password is hashed. Empty when the user or the password is wrong. */
    Optional<ClientSession> login(Login login);

    /**
     * Stores a file that a PUT statement announced, and blocks until it is durable. The caller vouches that
     * {@code location} came from that statement's {@link Outcome.Upload}.
     */
    void upload(String location, String fileName, boolean overwrite, InputStream content);

    /** The names of the files in that folder of a stage, relative to it. */
    List<String> stagedFileNames(String location);

    /** This node's metrics, in Prometheus's text format. */
    byte[] metrics();
}
