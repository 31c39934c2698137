package dev.firn.gateway.api;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Int128;
import dev.firn.gateway.http.Replies;
import dev.firn.gateway.http.Request;
import dev.firn.gateway.http.Response;
import dev.firn.gateway.result.Chunk;
import dev.firn.gateway.result.ResultFormat;
import dev.firn.gateway.result.RowType;
import dev.firn.services.api.Execution;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.SessionContext;
import dev.firn.services.api.StatementKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the API says of a statement. Unlike the drivers' protocol, it uses HTTP's status codes. */
record ApiReplies(Request request, Execution execution, SessionContext session) {
    private static final Map<String, String> STATISTICS = Map.of(
            "number of rows inserted", "numRowsInserted",
            "number of rows updated", "numRowsUpdated",
            "number of rows deleted", "numRowsDeleted",
            "number of multi-joined rows updated", "numDuplicateRowsUpdated");

    static Response unauthorized(String message) {
        return Replies.json(401, json -> writeHead(json, "390144", message, null));
    }

    static Response failure(int status, FirnException error, @Nullable String handle) {
        return Replies.json(status, json -> {
            writeHead(json, Replies.code(error), error.getMessage(), handle);
            json.writeStringField("sqlState", error.code().sqlState());
        });
    }

    static Response running(Execution execution) {
        return Replies.json(
                202, json -> writeHead(json, "333334", "The statement is still running.", execution.queryId()));
    }

    private static void writeHead(JsonGenerator json, String code, String message, @Nullable String handle)
            throws IOException {
        json.writeStringField("code", code);
        json.writeStringField("message", message);
        if (handle != null) {
            json.writeStringField("statementHandle", handle);
            json.writeStringField("statementStatusUrl", SqlApi.PATH + "/" + handle);
        }
    }

    Response status() {
        CompletableFuture<Outcome> outcome = execution.outcome();
        if (!outcome.isDone()) {
            return running(execution);
        } else if (outcome.isCompletedExceptionally()) {
            FirnException error = (FirnException) outcome.exceptionNow();
            return failure(error.code() == ErrorCode.STATEMENT_TIMEOUT ? 408 : 422, error, execution.queryId());
        }
        return switch (outcome.join()) {
            case Outcome.Rows rows -> rows(rows);
            case Outcome.Script script ->
                success(json -> {
                    String[] handles =
                            script.statements().stream().map(Execution::queryId).toArray(String[]::new);
                    json.writeFieldName("statementHandles");
                    json.writeArray(handles, 0, handles.length);
                    json.writeFieldName("data");
                    json.writeRawValue("[[\"Multiple statements executed successfully.\"]]");
                });
            default -> failure(422, ErrorCode.UNSUPPORTED.error("PUT and GET need a driver."), execution.queryId());
        };
    }

    private Response rows(Outcome.Rows result) {
        List<Chunk> partitions = new ArrayList<>(Chunk.cut(result.rows()));
        if (partitions.size() > 1 && partitions.getFirst().rows() == 0) {
            partitions.removeFirst();
        }
        String asked = Objects.requireNonNullElse(request.parameter("partition"), "0");
        if (!asked.matches("[0-9]{1,9}") || Integer.parseInt(asked) >= partitions.size()) {
            String problem = "The partition must be from 0 to " + (partitions.size() - 1) + ".";
            return failure(400, ErrorCode.BAD_ARGUMENT.error(problem), execution.queryId());
        }
        Chunk partition = partitions.get(Integer.parseInt(asked));
        ResultFormat format =
                "false".equals(request.parameter("nullable")) ? ResultFormat.API_WITHOUT_NULLS : ResultFormat.API;
        byte[] rows = format.encode(result, partition.fromPage(), partition.toPage(), session);
        return success(json -> {
            if (partition.equals(partitions.getFirst())) {
                writeMetadata(json, result, partitions);
                writeStatistics(json, result);
            }
            json.writeFieldName("data");
            json.writeRawValue("[" + new String(rows, StandardCharsets.UTF_8) + "]");
        });
    }

    private Response success(Replies.Fields fields) {
        return Replies.json(200, json -> {
            writeHead(json, "090001", "Statement executed successfully.", execution.queryId());
            json.writeStringField("sqlState", "00000");
            fields.write(json);
        });
    }

    private static void writeMetadata(JsonGenerator json, Outcome.Rows result, List<Chunk> partitions)
            throws IOException {
        json.writeObjectFieldStart("resultSetMetaData");
        json.writeNumberField("numRows", result.rows().rowCount());
        json.writeStringField("format", "jsonv2");
        json.writeFieldName("rowType");
        RowType.write(json, result.columns());
        json.writeArrayFieldStart("partitionInfo");
        for (Chunk partition : partitions) {
            json.writeStartObject();
            json.writeNumberField("rowCount", partition.rows());
            json.writeNumberField("uncompressedSize", partition.bytes());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeStatistics(JsonGenerator json, Outcome.Rows result) throws IOException {
        if (EnumSet.range(StatementKind.INSERT, StatementKind.MERGE).contains(result.kind())) {
            json.writeObjectFieldStart("stats");
            for (int column = 0; column < result.columns().size(); column++) {
                String name = STATISTICS.get(result.columns().get(column).name());
                if (name != null) {
                    json.writeNumberField(
                            name, ((Int128) result.rows().page(0).column(column).valueAt(0)).low());
                }
            }
            json.writeEndObject();
        }
    }
}
