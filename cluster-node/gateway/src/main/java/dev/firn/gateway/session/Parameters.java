package dev.firn.gateway.session;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.firn.services.api.SessionContext;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Session parameters as they travel. */
public final class Parameters {
    /** These describe the protocol that this server speaks, so no session can change them. */
    private static final Map<String, Object> PROTOCOL = Map.of(
            "CLIENT_TELEMETRY_ENABLED",
            false,
            // The one value that keeps both the JDBC and the Node driver from binding through a stage.
            "CLIENT_STAGE_ARRAY_BINDING_THRESHOLD",
            (long) Integer.MAX_VALUE);

    /** Only the driver acts on these, but it takes them from the server, even when it named them itself at login. */
    private static final Map<String, Object> DRIVER_DEFAULTS = Map.of(
            "CLIENT_RESULT_CHUNK_SIZE",
            160L,
            "CLIENT_PREFETCH_THREADS",
            4L,
            "CLIENT_MEMORY_LIMIT",
            1536L,
            "CLIENT_SESSION_KEEP_ALIVE",
            false,
            "JDBC_TREAT_DECIMAL_AS_INT",
            true,
            "JDBC_USE_SESSION_TIMEZONE",
            true);

    private Parameters() {}

    static Map<String, Object> forDriver(Map<String, String> loginParameters) {
        Map<String, Object> parameters = new HashMap<>(DRIVER_DEFAULTS);
        loginParameters.forEach((name, text) -> {
            if (parameters.get(name) instanceof Boolean) {
                parameters.put(name, Boolean.parseBoolean(text));
            } else if (parameters.containsKey(name) && text.matches("[0-9]{1,9}")) {
                parameters.put(name, Long.parseLong(text));
            }
        });
        return parameters;
    }

    public static Map<String, String> read(JsonNode object) {
        Map<String, String> parameters = new HashMap<>();
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            if (entry.getValue().isValueNode() && !entry.getValue().isNull()) {
                parameters.put(
                        entry.getKey().toUpperCase(Locale.ROOT),
                        entry.getValue().asText());
            }
        }
        return parameters;
    }

    public static void write(JsonGenerator json, Client client, SessionContext context) throws IOException {
        Map<String, Object> parameters = new HashMap<>(client.driverParameters());
        parameters.putAll(context.parameters());
        parameters.putAll(PROTOCOL);
        json.writeArrayFieldStart("parameters");
        for (Map.Entry<String, Object> parameter : parameters.entrySet()) {
            json.writeStartObject();
            json.writeStringField("name", parameter.getKey());
            json.writeObjectField("value", parameter.getValue());
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
