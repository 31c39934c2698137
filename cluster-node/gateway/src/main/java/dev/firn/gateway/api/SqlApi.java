package dev.firn.gateway.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.gateway.http.Refusal;
import dev.firn.gateway.http.Request;
import dev.firn.gateway.http.Response;
import dev.firn.gateway.http.Secrets;
import dev.firn.gateway.query.QueryEndpoints;
import dev.firn.gateway.session.Parameters;
import dev.firn.services.api.ClientSession;
import dev.firn.services.api.Execution;
import dev.firn.services.api.Login;
import dev.firn.services.api.SqlService;
import dev.firn.services.api.StatementRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** The API's endpoints. Each request logs in with its bearer token, for as long as its statement runs. */
public final class SqlApi {
    public static final String PATH = "/api/v2/statements";
    public static final String TOKEN_TYPE_HEADER = "X-Snowflake-Authorization-Token-Type";

    private static final String BEARER = "Bearer ";
    private static final Duration WAIT = Duration.ofSeconds(45);
    private static final int REQUESTS_REMEMBERED = 1_000_000;

    private final SqlService service;
    private final Cache<String, String> handleByRequest = Caffeine.newBuilder()
            .maximumSize(REQUESTS_REMEMBERED)
            .expireAfterWrite(Duration.ofDays(1))
            .build();

    public SqlApi(SqlService service) {
        this.service = service;
    }

    public Response submit(Request request) throws IOException {
        // The context to log in with is in the body, but a stranger's body is not worth reading.
        login(request, MissingNode.getInstance()).close();
        JsonNode body = request.json(Request.LARGE_BODY, error -> ApiReplies.failure(413, error, null));
        if (!body.path("statement").isTextual()) {
            return ApiReplies.failure(400, ErrorCode.BAD_ARGUMENT.error("The request has no statement."), null);
        }
        Map<String, String> parameters = Parameters.read(body.path("parameters"));
        if (body.hasNonNull("timeout")) {
            parameters.put("STATEMENT_TIMEOUT_IN_SECONDS", body.path("timeout").asText());
        }
        String givenId = request.parameter("requestId");
        StatementRequest statement = new StatementRequest(
                Objects.requireNonNullElseGet(givenId, Secrets::next),
                body.path("statement").asText(),
                false,
                QueryEndpoints.bindings(body.path("bindings")),
                parameters);
        ClientSession session = login(request, body);
        Execution execution = givenId == null ? session.submit(statement) : submitOnce(session, statement);
        var _ = execution.outcome().whenComplete((_, _) -> session.close());
        if ("true".equals(request.parameter("async"))) {
            return ApiReplies.running(execution);
        }
        execution
                .outcome()
                .handle((_, _) -> true)
                .completeOnTimeout(false, WAIT.toSeconds(), TimeUnit.SECONDS)
                .join();
        return new ApiReplies(request, execution, session.context()).status();
    }

    private Execution submitOnce(ClientSession session, StatementRequest statement) {
        String handle = handleByRequest.get(
                statement.requestId(), _ -> session.submit(statement).queryId());
        return session.findByQueryId(handle).orElseThrow(() -> {
            session.close();
            String problem = "That requestId has been used, and its result has expired or is another user's.";
            return new Refusal(ApiReplies.failure(422, ErrorCode.STATEMENT_NOT_FOUND.error(problem), null));
        });
    }

    public Response status(Request request) {
        try (ClientSession session = login(request, MissingNode.getInstance())) {
            return new ApiReplies(request, find(session, request), session.context()).status();
        }
    }

    public Response cancel(Request request) {
        try (ClientSession session = login(request, MissingNode.getInstance())) {
            Execution execution = find(session, request);
            execution.cancel();
            return ApiReplies.failure(200, ErrorCode.CANCELLED.error("SQL execution canceled"), execution.queryId());
        }
    }

    private static Execution find(ClientSession session, Request request) {
        String handle = request.pathPart(1);
        return session.findByQueryId(handle)
                .orElseThrow(() -> new Refusal(ApiReplies.failure(
                        404, ErrorCode.STATEMENT_NOT_FOUND.error("Statement " + handle + " not found."), handle)));
    }

    private ClientSession login(Request request, JsonNode context) {
        String authorization = request.header("Authorization");
        if (!authorization.startsWith(BEARER)) {
            throw new Refusal(ApiReplies.unauthorized("Send a key-pair JWT or an access token as a bearer token."));
        }
        String token = authorization.substring(BEARER.length());
        Login.Method method = switch (request.header(TOKEN_TYPE_HEADER)) {
            case "KEYPAIR_JWT" -> Login.Method.KEY_PAIR;
            case "PROGRAMMATIC_ACCESS_TOKEN" -> Login.Method.ACCESS_TOKEN;
            // Every JWT begins with an encoded brace and quotation mark.
            case "" -> token.startsWith("eyJ") ? Login.Method.KEY_PAIR : Login.Method.ACCESS_TOKEN;
            default -> throw new Refusal(ApiReplies.unauthorized("That type of token is not supported."));
        };
        try {
            return service.login(new Login(
                            "",
                            method,
                            token,
                            context.path("database").textValue(),
                            context.path("schema").textValue(),
                            context.path("warehouse").textValue(),
                            context.path("role").textValue(),
                            "SQLAPI 2.0.0",
                            Parameters.read(context.path("parameters"))))
                    .orElseThrow(() -> new Refusal(ApiReplies.unauthorized("The token is not valid.")));
        } catch (FirnException error) {
            throw new Refusal(ApiReplies.failure(422, error, null));
        }
    }
}
