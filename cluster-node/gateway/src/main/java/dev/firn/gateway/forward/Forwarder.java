package dev.firn.gateway.forward;

import com.sun.net.httpserver.HttpExchange;
import dev.firn.gateway.http.Request;
import dev.firn.gateway.http.Response;
import dev.firn.gateway.session.Sessions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;

/** Relays requests whose token another node gave out. Bodies stream through in both directions. */
public final class Forwarder {
    private static final Pattern NODE_ID = Pattern.compile("\\b(\\p{XDigit}{1,16})-\\p{XDigit}{32}\\b");
    private static final List<String> TOKEN_HEADERS =
            List.of("Authorization", Sessions.RESULT_TOKEN_HEADER, "x-amz-security-token");
    private static final List<String> OTHER_REQUEST_HEADERS = List.of("Content-Encoding", "x-amz-content-sha256");
    private static final List<String> RESPONSE_HEADERS =
            List.of("Content-Type", "Content-Range", "ETag", "X-Content-Type-Options");
    private static final int CONNECT_MILLIS = 5_000;
    /** Longer than a long poll. */
    private static final int READ_MILLIS = 45_000;

    private final Peers peers;
    /** Connections are kept for reuse only under the same factory. */
    private final SSLSocketFactory sockets;

    public Forwarder(Peers peers) {
        this.peers = peers;
        sockets = peers.tls().getSocketFactory();
    }

    /** Gives false, having done nothing, if the request is this node's to answer. */
    public boolean forward(HttpExchange exchange) throws IOException {
        Optional<URI> home = Stream.concat(
                        TOKEN_HEADERS.stream().map(exchange.getRequestHeaders()::getFirst),
                        Stream.of(exchange.getRequestURI().getRawPath()))
                .filter(Objects::nonNull)
                .map(NODE_ID::matcher)
                .filter(Matcher::find)
                .findFirst()
                .map(match -> match.group(1))
                .filter(nodeId -> !nodeId.equals(peers.selfId()))
                .flatMap(peers::find);
        if (home.isPresent()) {
            relay(exchange, home.get());
        }
        return home.isPresent();
    }

    private void relay(HttpExchange exchange, URI node) throws IOException {
        HttpsURLConnection peer;
        int status;
        try {
            peer = send(exchange, node);
            status = peer.getResponseCode();
        } catch (IOException _) {
            // The driver tries again, until the node is back or has been removed and its sessions are known to be gone.
            Response.text(503, "The node that holds this session does not answer.")
                    .send(exchange);
            return;
        }
        for (String name : RESPONSE_HEADERS) {
            Optional.ofNullable(peer.getHeaderField(name))
                    .ifPresent(value -> exchange.getResponseHeaders().set(name, value));
        }
        long length = peer.getContentLengthLong();
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.getResponseHeaders().set("Content-Length", Long.toString(length));
            length = 0;
        }
        exchange.sendResponseHeaders(status, length > 0 ? length : -1);
        try (InputStream body = status < 400 ? peer.getInputStream() : peer.getErrorStream()) {
            if (length > 0) {
                body.transferTo(exchange.getResponseBody());
            }
        }
    }

    private HttpsURLConnection send(HttpExchange exchange, URI node) throws IOException {
        URI asked = exchange.getRequestURI();
        String query = asked.getRawQuery() == null ? "" : "?" + asked.getRawQuery();
        HttpsURLConnection peer = (HttpsURLConnection)
                URI.create(node + asked.getRawPath() + query).toURL().openConnection(Proxy.NO_PROXY);
        peer.setSSLSocketFactory(sockets);
        // All members share one certificate, so it names no host. Holding its key is the proof.
        peer.setHostnameVerifier((_, _) -> true);
        peer.setConnectTimeout(CONNECT_MILLIS);
        peer.setReadTimeout(READ_MILLIS);
        peer.setRequestMethod(exchange.getRequestMethod());
        peer.setRequestProperty(Request.ORIGIN_HEADER, Request.origin(exchange));
        for (String name : Stream.concat(TOKEN_HEADERS.stream(), OTHER_REQUEST_HEADERS.stream())
                .toList()) {
            exchange.getRequestHeaders()
                    .getOrDefault(name, List.of())
                    .forEach(value -> peer.setRequestProperty(name, value));
        }
        if (exchange.getRequestMethod().startsWith("P")) {
            peer.setDoOutput(true);
            peer.setChunkedStreamingMode(1 << 16);
            // Closing the stream would mark the body as whole, so after a failure the connection is cut instead.
            OutputStream body = peer.getOutputStream();
            try {
                exchange.getRequestBody().transferTo(body);
            } catch (IOException failure) {
                peer.disconnect();
                throw failure;
            }
            body.close();
        }
        return peer;
    }
}
