package dev.firn.gateway.query;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.gateway.http.Refusal;
import dev.firn.gateway.http.Replies;
import dev.firn.gateway.http.Request;
import dev.firn.gateway.http.Response;
import dev.firn.gateway.http.Secrets;
import dev.firn.gateway.result.Chunk;
import dev.firn.gateway.result.ResultFormat;
import dev.firn.gateway.session.Client;
import dev.firn.gateway.session.Parameters;
import dev.firn.gateway.session.Sessions;
import dev.firn.gateway.stage.Transfers;
import dev.firn.services.api.ClientSession;
import dev.firn.services.api.Execution;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The endpoints that run statements and hand out their results. */
public final class QueryEndpoints {
    /** Drivers poll with no pause, so each poll is held open, for less than their shortest socket timeout. */
    private static final Duration LONG_POLL = Duration.ofSeconds(30);

    private static final String STILL_RUNNING = "333333";
    private static final String RUNNING_ASYNCHRONOUSLY = "333334";

    private final Sessions sessions;
    private final Transfers transfers;

    public QueryEndpoints(Sessions sessions, Transfers transfers) {
        this.sessions = sessions;
        this.transfers = transfers;
    }

    public Response submit(Request request) throws IOException {
        Client client = sessions.bySessionToken(request);
        JsonNode body = request.json(Request.LARGE_BODY);
        if (!body.path("sqlText").isTextual()) {
            return Response.text(400, "The request has no sqlText.");
        }
        if (body.hasNonNull("bindStage")) {
            return Replies.error(ErrorCode.UNSUPPORTED.error("Binding values through a stage is not supported."), null);
        }
        Execution execution = client.session()
                .submit(new StatementRequest(
                        Objects.requireNonNullElseGet(request.parameter("requestId"), Secrets::next),
                        body.path("sqlText").asText(),
                        body.path("describeOnly").asBoolean(),
                        bindings(body.path("bindings")),
                        Parameters.read(body.path("parameters"))));
        return body.path("asyncExec").asBoolean()
                ? pending(RUNNING_ASYNCHRONOUSLY, execution)
                : await(request, client, execution);
    }

    public static Map<String, StatementRequest.Binding> bindings(JsonNode object) {
        Map<String, StatementRequest.Binding> bindings = new HashMap<>();
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            JsonNode value = entry.getValue().path("value");
            List<@Nullable String> values = new ArrayList<>();
            Iterable<JsonNode> items = value.isArray() ? value : List.of(value);
            for (JsonNode item : items) {
                values.add(item.isNull() || item.isMissingNode() ? null : item.asText());
            }
            String type = entry.getValue().path("type").asText();
            bindings.put(entry.getKey(), new StatementRequest.Binding(type, values));
        }
        return bindings;
    }

    public Response poll(Request request) {
        Client client = sessions.bySessionToken(request);
        return await(request, client, execution(request, client));
    }

    private Response await(Request request, Client client, Execution execution) {
        try {
            Outcome outcome = execution.outcome().get(LONG_POLL.toMillis(), TimeUnit.MILLISECONDS);
            return Replies.success(new OutcomeReply(client, request.origin(), execution.queryId(), outcome, transfers));
        } catch (TimeoutException _) {
            return pending(STILL_RUNNING, execution);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return pending(STILL_RUNNING, execution);
        } catch (ExecutionException _) {
            return Replies.error(failure(execution), execution.queryId());
        } catch (FirnException unreadable) {
            return Replies.error(unreadable, execution.queryId());
        }
    }

    private static Response pending(String code, Execution execution) {
        return Replies.pending(code, json -> {
            json.writeStringField("queryId", execution.queryId());
            json.writeStringField("getResultUrl", "/queries/" + execution.queryId() + "/result");
        });
    }

    public Response status(Request request) {
        Execution execution = execution(request, sessions.bySessionToken(request));
        return Replies.success(json -> {
            json.writeArrayFieldStart("queries");
            json.writeStartObject();
            json.writeStringField("id", execution.queryId());
            switch (execution.outcome().state()) {
                case RUNNING -> json.writeStringField("status", "RUNNING");
                case SUCCESS -> json.writeStringField("status", "SUCCESS");
                case FAILED, CANCELLED -> {
                    FirnException error = failure(execution);
                    json.writeStringField("status", "FAILED_WITH_ERROR");
                    json.writeStringField("errorCode", Replies.code(error));
                    json.writeStringField("errorMessage", error.getMessage());
                }
            }
            json.writeEndObject();
            json.writeEndArray();
        });
    }

    public Response cancelRequest(Request request) throws IOException {
        ClientSession session = sessions.bySessionToken(request).session();
        session.cancelRequest(request.json(Request.LARGE_BODY).path("requestId").asText());
        return Replies.success();
    }

    public Response cancelQuery(Request request) {
        execution(request, sessions.bySessionToken(request)).cancel();
        return Replies.success();
    }

    /** Encodes a range of a result's pages, so only the chunks being downloaded take memory. */
    public Response chunk(Request request) {
        int from = Integer.parseInt(request.pathPart(3));
        int to = Integer.parseInt(request.pathPart(4));
        ClientSession session = sessions.byResultToken(request).session();
        Outcome outcome = session.findByQueryId(request.pathPart(1))
                .map(Execution::outcome)
                .filter(future -> future.isDone() && !future.isCompletedExceptionally())
                .map(CompletableFuture::join)
                .orElse(null);
        if (!(outcome instanceof Outcome.Rows result) || !Chunk.isWithinLimit(result.rows(), from, to)) {
            return Response.text(404, "There is no such result chunk, or it is no longer kept.");
        }
        ResultFormat format = ResultFormat.named(request.pathPart(2));
        return Response.of("application/octet-stream", format.encode(result, from, to, session.context()));
    }

    private static Execution execution(Request request, Client client) {
        String queryId = request.pathPart(1);
        return client.session()
                .findByQueryId(queryId)
                .orElseThrow(() -> new Refusal(Replies.error(
                        ErrorCode.OBJECT_NOT_FOUND.error("Statement " + queryId + " not found."), queryId)));
    }

    private static FirnException failure(Execution execution) {
        return (FirnException) execution.outcome().exceptionNow();
    }
}
