package dev.firn.services.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a session stands.
 *
 * @param parameters every parameter by upper-case name, each a Boolean, Long or String
 */
public record SessionContext(
        @Nullable String database,
        @Nullable String schema,
        @Nullable String warehouse,
        String role,
        Map<String, Object> parameters) {}
