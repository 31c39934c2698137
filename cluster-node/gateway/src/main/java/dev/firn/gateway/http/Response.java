package dev.firn.gateway.http;

import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.Supplier;

/** A response, whose body is {@code length} bytes long. */
public record Response(int status, Map<String, String> headers, long length, Supplier<InputStream> body) {
    /** The JDK's server keeps a buffer for each connection, as large as the largest single write. */
    private static final int WRITE_SIZE = 1 << 16;

    public Response(int status, Map<String, String> headers, byte[] body) {
        this(status, headers, body.length, () -> new ByteArrayInputStream(body));
    }

    public static Response of(String contentType, byte[] body) {
        return new Response(200, Map.of("Content-Type", contentType), body);
    }

    public static Response text(int status, String text) {
        Map<String, String> headers =
                Map.of("Content-Type", "text/plain; charset=utf-8", "X-Content-Type-Options", "nosniff");
        return new Response(status, headers, (text + "\n").getBytes(StandardCharsets.UTF_8));
    }

    public void send(HttpExchange exchange) throws IOException {
        headers.forEach(exchange.getResponseHeaders()::set);
        if (length == 0 || exchange.getRequestMethod().equals("HEAD")) {
            exchange.getResponseHeaders().set("Content-Length", Long.toString(length));
            exchange.sendResponseHeaders(status, -1);
            return;
        }
        exchange.sendResponseHeaders(status, length);
        byte[] buffer = new byte[(int) Math.min(length, WRITE_SIZE)];
        try (InputStream content = body.get()) {
            for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
                exchange.getResponseBody().write(buffer, 0, read);
            }
        }
    }
}
