package dev.firn.gateway.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firn.columnar.error.FirnException;
import dev.firn.gateway.http.Replies;
import dev.firn.gateway.http.Request;
import dev.firn.gateway.http.Response;
import dev.firn.services.api.Login;
import dev.firn.services.api.SessionContext;
import dev.firn.services.api.SqlService;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;

/** Login, token renewal, heartbeat and logout. */
public final class SessionEndpoints {
    /** Drivers turn features on by the version of Snowflake that they believe they are talking to. */
    private static final String PROTOCOL_VERSION = "9.0.0";

    private static final Map<String, Login.Method> METHODS = Map.of(
            "SNOWFLAKE",
            Login.Method.PASSWORD,
            "SNOWFLAKE_JWT",
            Login.Method.KEY_PAIR,
            "PROGRAMMATIC_ACCESS_TOKEN",
            Login.Method.ACCESS_TOKEN);

    private final SqlService service;
    private final Sessions sessions;

    public SessionEndpoints(SqlService service, Sessions sessions) {
        this.service = service;
        this.sessions = sessions;
    }

    public Response login(Request request) throws IOException {
        JsonNode data = request.json(Request.SMALL_BODY).path("data");
        String authenticator = data.path("AUTHENTICATOR").asText("SNOWFLAKE");
        Login.Method method = METHODS.get(authenticator.toUpperCase(Locale.ROOT));
        if (method == null) {
            return Replies.failure(
                    "390100",
                    "Authenticator " + authenticator
                            + " is not supported. Use a password, a key pair or an access token.");
        }
        String driver = data.path("CLIENT_APP_ID").asText("");
        Login login = new Login(
                data.path("LOGIN_NAME").asText(""),
                method,
                data.path(method == Login.Method.PASSWORD ? "PASSWORD" : "TOKEN")
                        .asText(""),
                request.parameter("databaseName"),
                request.parameter("schemaName"),
                request.parameter("warehouse"),
                request.parameter("roleName"),
                (driver + " " + data.path("CLIENT_APP_VERSION").asText("")).strip(),
                Parameters.read(data.path("SESSION_PARAMETERS")));
        try {
            return service.login(login)
                    .map(session -> welcome(sessions.open(session, driver, login.parameters())))
                    .orElseGet(() -> Replies.failure("390100", "Incorrect username or password was specified."));
        } catch (FirnException error) {
            return Replies.error(error, null);
        }
    }

    private static Response welcome(Client client) {
        SessionContext context = client.session().context();
        return Replies.success(json -> {
            json.writeStringField("token", client.sessionToken());
            json.writeStringField("masterToken", client.masterToken());
            json.writeNumberField("validityInSeconds", Client.TOKEN_LIFE.toSeconds());
            json.writeNumberField("masterValidityInSeconds", Client.IDLE_LIFE.toSeconds());
            json.writeNumberField("sessionId", client.session().id());
            json.writeStringField("serverVersion", PROTOCOL_VERSION);
            Parameters.write(json, client, context);
            json.writeObjectFieldStart("sessionInfo");
            json.writeStringField("databaseName", context.database());
            json.writeStringField("schemaName", context.schema());
            json.writeStringField("warehouseName", context.warehouse());
            json.writeStringField("roleName", context.role());
            json.writeEndObject();
        });
    }

    public Response renew(Request request) {
        Client client = sessions.byMasterToken(request);
        String token = client.renewSessionToken();
        return Replies.success(json -> {
            json.writeStringField("sessionToken", token);
            json.writeStringField("masterToken", client.masterToken());
            json.writeNumberField("validityInSecondsST", Client.TOKEN_LIFE.toSeconds());
            json.writeNumberField("validityInSecondsMT", Client.IDLE_LIFE.toSeconds());
        });
    }

    public Response heartbeat(Request request) {
        sessions.bySessionToken(request);
        return Replies.success();
    }

    public Response logout(Request request) {
        if (!"true".equals(request.parameter("delete"))) {
            return Response.text(400, "To log out, add ?delete=true.");
        }
        // Drivers do not renew a token just to log out, and the session may hold locks, so an expired one will do.
        sessions.close(sessions.byLatestSessionToken(request));
        return Replies.success();
    }
}
