package dev.firn.server.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firn.server.support.TestNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.UUID;

/** Speaks the protocol as the Node driver does, for what JDBC never sends or never shows. */
final class PlainClient {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final JsonNode login;
    private final URI node;

    PlainClient(URI node) throws Exception {
        this.node = node;
        Map<String, String> data =
                Map.of("LOGIN_NAME", "admin", "PASSWORD", TestNode.PASSWORD, "CLIENT_APP_ID", "JavaScript");
        login = post("/session/v1/login-request", "", Map.of("data", data)).path("data");
    }

    private PlainClient(URI node, JsonNode login) {
        this.node = node;
        this.login = login;
    }

    /** The same session, by way of another node. */
    PlainClient through(URI otherNode) {
        return new PlainClient(otherNode, login);
    }

    String token() {
        return login.path("token").asText();
    }

    JsonNode query(String sql) throws Exception {
        return query(sql, UUID.randomUUID().toString());
    }

    JsonNode query(String sql, String requestId) throws Exception {
        return post("/queries/v1/query-request?requestId=" + requestId, token(), Map.of("sqlText", sql));
    }

    JsonNode post(String path, String token, Object body) throws Exception {
        String authorization = "Snowflake Token=\"" + token + "\"";
        return JSON.readTree(send("POST", path, JSON.writeValueAsBytes(body), "Authorization", authorization)
                .body());
    }

    HttpResponse<String> send(String method, String path, byte[] body, String... headers) throws Exception {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(node.resolve(path)).method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        return HTTP.send(
                (headers.length == 0 ? request : request.headers(headers)).build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
