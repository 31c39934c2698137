package dev.firn.gateway.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.firn.columnar.error.FirnException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Snowflake's envelope. Failures are HTTP 200 too, since drivers send a request again after a 5xx. */
public final class Replies {
    private static final JsonFactory JSON = new JsonFactory();

    /** Writes the fields of a reply's {@code data} object. */
    public interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    private Replies() {}

    public static Response success() {
        return success(_ -> {});
    }

    public static Response success(Fields data) {
        return reply(true, null, null, data);
    }

    /** Not failed and not finished. */
    public static Response pending(String code, Fields data) {
        return reply(true, code, "The statement is still running.", data);
    }

    /** A failure of the session rather than of a statement. */
    public static Response failure(String code, String message) {
        return reply(false, code, message, _ -> {});
    }

    public static Response error(FirnException error, @Nullable String queryId) {
        String code = code(error);
        return reply(false, code, error.getMessage(), json -> {
            json.writeStringField("errorCode", code);
            json.writeStringField("sqlState", error.code().sqlState());
            json.writeStringField("queryId", queryId);
        });
    }

    public static String code(FirnException error) {
        return String.format(Locale.ROOT, "%06d", error.code().number());
    }

    private static Response reply(boolean success, @Nullable String code, @Nullable String message, Fields data) {
        return json(200, json -> {
            json.writeBooleanField("success", success);
            json.writeStringField("code", code);
            json.writeStringField("message", message);
            json.writeObjectFieldStart("data");
            data.write(json);
            json.writeEndObject();
        });
    }

    /** An object with no envelope around it. */
    public static Response json(int status, Fields fields) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(4096);
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            fields.write(json);
            json.writeEndObject();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return new Response(status, Map.of("Content-Type", "application/json"), bytes.toByteArray());
    }
}
