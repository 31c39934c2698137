package dev.firn.server.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.UUID;

/** Calls the SQL API as a new user with an access token. */
record ApiClient(PlainClient node, String token) {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Reply(int status, JsonNode body) {
        String statusUrl() {
            return body.path("statementStatusUrl").asText();
        }
    }

    static ApiClient newUser(PlainClient admin) throws Exception {
        String user = "api_" + UUID.randomUUID().toString().substring(0, 8);
        admin.query("create user " + user + " default_role = accountadmin default_warehouse = compute_wh");
        admin.query("grant role accountadmin to user " + user);
        JsonNode made = admin.query("alter user " + user + " add programmatic access token for_tests");
        assertThat(made.path("success").asBoolean()).as(made.toString()).isTrue();
        return new ApiClient(admin, made.at("/data/rowset/0/1").asText());
    }

    Reply submit(String query, Map<String, ?> body) throws Exception {
        return call("POST", "/api/v2/statements" + query, JSON.writeValueAsBytes(body));
    }

    Reply call(String method, String path) throws Exception {
        return call(method, path, new byte[0]);
    }

    private Reply call(String method, String path, byte[] body) throws Exception {
        HttpResponse<String> response = node.send(method, path, body, "Authorization", "Bearer " + token);
        return new Reply(response.statusCode(), JSON.readTree(response.body()));
    }
}
