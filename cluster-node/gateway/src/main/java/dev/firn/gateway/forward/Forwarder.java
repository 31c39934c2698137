package dev.firn.gateway.forward;

import com.sun.net.httpserver.HttpExchange;
import dev.firn.columnar.value.Bytes;
import dev.firn.gateway.api.SqlApi;
import dev.firn.gateway.http.Request;
import dev.firn.gateway.http.Response;
import dev.firn.gateway.http.Router;
import dev.firn.gateway.session.Sessions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;

/** Relays the requests that are another node's to answer. Bodies stream through in both directions. */
public final class Forwarder {
    private static final Pattern NODE_ID = Pattern.compile("\\b(\\p{XDigit}{1,16})-\\p{XDigit}{32}\\b");
    private static final Pattern REQUEST_ID = Pattern.compile("\\brequestId=([^&]+)");
    private static final List<String> TOKEN_HEADERS =
            List.of("Authorization", Sessions.RESULT_TOKEN_HEADER, "x-amz-security-token");
    private static final List<String> REQUEST_HEADERS = Stream.concat(
                    TOKEN_HEADERS.stream(),
                    Stream.of("Content-Encoding", "x-amz-content-sha256", SqlApi.TOKEN_TYPE_HEADER))
            .toList();
    private static final List<String> RESPONSE_HEADERS = List.of("Content-Type", "ETag", "X-Content-Type-Options");
    private static final int CONNECT_MILLIS = 5_000;
    /** Longer than any request is held open. */
    private static final int READ_MILLIS = 55_000;

    /** The driver tries again, until the node is back or has been removed and its sessions are known to be gone. */
    private static final Response SILENT = Response.text(503, "The node that has to answer this request is silent.");

    private final Peers peers;
    /** Connections are kept for reuse only under the same factory. */
    private final SSLSocketFactory sockets;

    public Forwarder(Peers peers) {
        this.peers = peers;
        sockets = peers.tls().getSocketFactory();
    }

    public Response respond(HttpExchange exchange, Router local) throws IOException {
        Map<String, URI> members = peers.members();
        String path = exchange.getRequestURI().getRawPath();
        Optional<URI> home = (path.startsWith(SqlApi.PATH)
                        ? byRequestId(exchange, members.keySet())
                        : byToken(exchange))
                .filter(nodeId -> !nodeId.equals(peers.selfId()))
                .map(members::get);
        if (home.isPresent()) {
            return relay(exchange, home.get());
        }
        Response response = local.respond(exchange);
        return response.status() == 404 && path.startsWith(SqlApi.PATH + "/")
                ? search(exchange, members, response)
                : response;
    }

    private static Optional<String> byToken(HttpExchange exchange) {
        return Stream.concat(
                        TOKEN_HEADERS.stream().map(exchange.getRequestHeaders()::getFirst),
                        Stream.of(exchange.getRequestURI().getRawPath()))
                .filter(Objects::nonNull)
                .map(NODE_ID::matcher)
                .filter(Matcher::find)
                .findFirst()
                .map(match -> match.group(1));
    }

    /** The SQL API has no sessions. A request that is sent again must still reach the node that has seen it. */
    private static Optional<String> byRequestId(HttpExchange exchange, Set<String> nodeIds) {
        Matcher id = REQUEST_ID.matcher(String.valueOf(exchange.getRequestURI().getRawQuery()));
        if (!exchange.getRequestURI().getRawPath().equals(SqlApi.PATH) || !id.find()) {
            return Optional.empty();
        }
        return nodeIds.stream()
                .max(Comparator.comparingInt(
                        nodeId -> Bytes.of(nodeId + id.group(1)).hashCode()));
    }

    /** A statement's handle does not say which node ran it. */
    private Response search(HttpExchange exchange, Map<String, URI> members, Response notFound) throws IOException {
        Response best = notFound;
        for (Map.Entry<String, URI> member : members.entrySet()) {
            if (!member.getKey().equals(peers.selfId())) {
                Response response = relay(exchange, member.getValue());
                if (response.status() == SILENT.status()) {
                    best = SILENT;
                } else if (response.status() != notFound.status()) {
                    return response;
                }
                response.body().get().close();
            }
        }
        return best;
    }

    private Response relay(HttpExchange exchange, URI node) {
        try {
            HttpsURLConnection peer = send(exchange, node);
            int status = peer.getResponseCode();
            InputStream body = status < 400 ? peer.getInputStream() : peer.getErrorStream();
            Map<String, String> headers = RESPONSE_HEADERS.stream()
                    .filter(name -> peer.getHeaderField(name) != null)
                    .collect(Collectors.toMap(name -> name, peer::getHeaderField));
            long length = Math.max(0, peer.getContentLengthLong());
            return new Response(
                    status, headers, length, () -> Objects.requireNonNullElse(body, InputStream.nullInputStream()));
        } catch (IOException _) {
            return SILENT;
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
        for (String name : REQUEST_HEADERS) {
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
