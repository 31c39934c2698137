package dev.firn.gateway.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A client's request. */
public final class Request {
    /** For a statement with its bound values, after decompression. */
    public static final int LARGE_BODY = 64 << 20;
    /** For every other JSON request. */
    public static final int SMALL_BODY = 1 << 20;

    /** Keeps the address that the client used, when one node forwards to another. */
    public static final String ORIGIN_HEADER = "X-Firn-Origin";

    private static final int MAX_JSON_TOKENS = 8_000_000;
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(LARGE_BODY)
                    .maxTokenCount(MAX_JSON_TOKENS)
                    .build())
            .build());

    private final HttpExchange exchange;
    private final MatchResult path;

    Request(HttpExchange exchange, MatchResult path) {
        this.exchange = exchange;
        this.path = path;
    }

    /** A group of the route's pattern, counted from 1. */
    public String pathPart(int group) {
        return path.group(group);
    }

    /** Empty when absent. */
    public String header(String name) {
        return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }

    public @Nullable String parameter(String name) {
        String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
        for (String pair : query.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts[0].equals(name)) {
                return parts.length == 1 ? "" : URLDecoder.decode(parts[1], StandardCharsets.UTF_8);
            }
        }
        return null;
    }

    /** This server's address as the client knows it, for URLs in replies. */
    public String origin() {
        return origin(exchange);
    }

    public static String origin(HttpExchange exchange) {
        Headers headers = exchange.getRequestHeaders();
        boolean secure = exchange instanceof HttpsExchange || "https".equals(headers.getFirst("X-Forwarded-Proto"));
        return Objects.requireNonNullElse(
                headers.getFirst(ORIGIN_HEADER), (secure ? "https://" : "http://") + headers.getFirst("Host"));
    }

    /** Closing it does nothing, so that {@link #discardBody} can read the rest. */
    public InputStream body() {
        return new FilterInputStream(exchange.getRequestBody()) {
            @Override
            public void close() {}
        };
    }

    public JsonNode json(int maxBytes) throws IOException {
        return json(maxBytes, error -> Replies.error(error, null));
    }

    public JsonNode json(int maxBytes, Function<FirnException, Response> whenTooLarge) throws IOException {
        try {
            byte[] bytes =
                    header("Content-Encoding").equals("gzip") ? unzip(maxBytes + 1) : body().readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new Refusal(
                        whenTooLarge.apply(tooLarge("is larger than the limit of " + (maxBytes >> 20) + " MiB")));
            }
            return JSON.readTree(bytes);
        } catch (StreamConstraintsException excess) {
            throw new Refusal(whenTooLarge.apply(tooLarge("is past a limit: " + excess.getOriginalMessage())));
        } catch (JsonProcessingException | ZipException | EOFException _) {
            throw new Refusal(400, "The request's body is not valid JSON in its stated encoding.");
        }
    }

    private byte[] unzip(int maxBytes) throws IOException {
        try (InputStream plain = new GZIPInputStream(new ByteArrayInputStream(body().readNBytes(maxBytes)))) {
            return plain.readNBytes(maxBytes);
        }
    }

    private static FirnException tooLarge(String problem) {
        String advice = ". Send smaller batches, or load the data with PUT and COPY INTO.";
        return ErrorCode.LIMIT_EXCEEDED.error("The request " + problem + advice);
    }

    /** A client that is cut off while it is still sending would retry instead of reading the refusal. */
    void discardBody() throws IOException {
        InputStream body = body();
        if (body.read() >= 0) {
            byte[] ignored = new byte[1 << 16];
            long total = 0;
            for (int read = 0; read >= 0 && total < 2L * LARGE_BODY; read = body.read(ignored)) {
                total += read;
            }
        }
    }
}
