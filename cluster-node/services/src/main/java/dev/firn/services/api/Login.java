package dev.firn.services.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a client says when it connects. Names are SQL identifiers, and one that does not exist is left unset.
 *
 * @param parameters session parameters; unknown names are ignored
 */
public record Login(
        String user,
        String password,
        @Nullable String database,
        @Nullable String schema,
        @Nullable String warehouse,
        @Nullable String role,
        Map<String, String> parameters) {
    @Override
    public String toString() {
        return "Login[" + user + "]";
    }
}
