package dev.firn.gateway.http;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** A whole response. */
public record Response(int status, Map<String, String> headers, byte[] body) {
    /** The JDK's server keeps a buffer for each connection, as large as the largest single write. */
    private static final int WRITE_SIZE = 1 << 16;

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
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        for (int offset = 0; offset < body.length; offset += WRITE_SIZE) {
            exchange.getResponseBody().write(body, offset, Math.min(WRITE_SIZE, body.length - offset));
        }
    }
}
