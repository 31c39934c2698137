package dev.firn.services.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a client says when it connects. Names are SQL identifiers, and one that does not exist is left unset.
 *
 * @param user may be empty when the secret is a token, which names its user
 * @param client the driver and its version
 * @param parameters session parameters; unknown names are ignored
 */
public record Login(
        String user,
        Method method,
        String secret,
        @Nullable String database,
        @Nullable String schema,
        @Nullable String warehouse,
        @Nullable String role,
        String client,
        Map<String, String> parameters) {
    /** What the secret is: a password, a signed JSON web token, or a programmatic access token. */
    public enum Method {
        PASSWORD,
        KEY_PAIR,
        ACCESS_TOKEN
    }

    @Override
    public String toString() {
        return "Login[" + user + "]";
    }
}
