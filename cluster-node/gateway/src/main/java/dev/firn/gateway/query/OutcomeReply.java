package dev.firn.gateway.query;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.firn.columnar.type.DataType;
import dev.firn.gateway.http.Replies;
import dev.firn.gateway.result.Chunk;
import dev.firn.gateway.result.ResultFormat;
import dev.firn.gateway.result.RowType;
import dev.firn.gateway.session.Client;
import dev.firn.gateway.session.Parameters;
import dev.firn.gateway.session.Sessions;
import dev.firn.gateway.stage.Transfers;
import dev.firn.services.api.Execution;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.api.SessionContext;
import dev.firn.services.api.StatementKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The reply to a statement that succeeded. */
record OutcomeReply(Client client, String origin, String queryId, Outcome outcome, Transfers transfers)
        implements Replies.Fields {
    private static final int MULTI_STATEMENT = 0xA000;
    private static final Set<StatementKind> ROW_CHANGES =
            Set.of(StatementKind.INSERT, StatementKind.UPDATE, StatementKind.DELETE, StatementKind.MERGE);

    @Override
    public void write(JsonGenerator json) throws IOException {
        SessionContext context = client.session().context();
        json.writeStringField("queryId", queryId);
        json.writeNumberField("statementTypeId", typeId(outcome));
        json.writeNumberField("version", 1);
        json.writeStringField("finalDatabaseName", context.database());
        json.writeStringField("finalSchemaName", context.schema());
        json.writeStringField("finalWarehouseName", context.warehouse());
        json.writeStringField("finalRoleName", context.role());
        if (needsParameters()) {
            Parameters.write(json, client, context);
        }
        switch (outcome) {
            case Outcome.Rows rows -> writeRows(json, rows);
            case Outcome.Description description -> writeDescription(json, description);
            case Outcome.Upload upload -> transfers.writePlan(json, upload, client, origin);
            case Outcome.Download download -> transfers.writePlan(json, download, client, origin);
            case Outcome.Script script -> writeScript(json, script.statements());
        }
    }

    /** The JDBC driver applies every parameter that it is sent anew, and a count of changed rows depends on none. */
    private boolean needsParameters() {
        return !(client.isJdbc() && outcome instanceof Outcome.Rows rows && ROW_CHANGES.contains(rows.kind()));
    }

    private void writeRows(JsonGenerator json, Outcome.Rows result) throws IOException {
        // The Python connector reads update counts only from JSON.
        boolean arrow = client.wantsArrow() && result.kind() == StatementKind.SELECT;
        ResultFormat format = arrow ? ResultFormat.ARROW : ResultFormat.JSON;
        List<Chunk> chunks = Chunk.cut(result.rows());
        writeShape(json, result.columns(), format, result.rows().rowCount());
        byte[] inline = format.encode(
                result, 0, chunks.getFirst().toPage(), client.session().context());
        if (arrow) {
            json.writeBinaryField("rowsetBase64", inline);
        } else {
            json.writeFieldName("rowset");
            json.writeRawValue("[" + new String(inline, StandardCharsets.UTF_8) + "]");
        }
        if (chunks.size() > 1) {
            writeChunks(json, result, format, chunks.subList(1, chunks.size()));
        }
    }

    private void writeChunks(JsonGenerator json, Outcome.Rows result, ResultFormat format, List<Chunk> chunks)
            throws IOException {
        json.writeObjectFieldStart("chunkHeaders");
        json.writeStringField(Sessions.RESULT_TOKEN_HEADER, client.resultToken());
        json.writeEndObject();
        json.writeArrayFieldStart("chunks");
        for (Chunk chunk : chunks) {
            // JDBC sizes its JSON buffer by this number, so it must be exact. For Arrow it only paces prefetching.
            long size = format == ResultFormat.JSON && client.isJdbc()
                    ? format.encode(
                                    result,
                                    chunk.fromPage(),
                                    chunk.toPage(),
                                    client.session().context())
                            .length
                    : chunk.bytes();
            String pages = chunk.fromPage() + "-" + chunk.toPage();
            json.writeStartObject();
            json.writeStringField("url", String.join("/", origin, "results", queryId, format.wireName(), pages));
            json.writeNumberField("rowCount", chunk.rows());
            json.writeNumberField("uncompressedSize", size);
            json.writeNumberField("compressedSize", size);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeDescription(JsonGenerator json, Outcome.Description description) throws IOException {
        writeShape(json, description.columns(), ResultFormat.JSON, 0);
        json.writeFieldName("rowset");
        json.writeRawValue("[]");
        json.writeNumberField("numberOfBinds", description.bindCount());
        json.writeBooleanField("arrayBindSupported", description.arrayBindSupported());
        json.writeFieldName("metaDataOfBinds");
        RowType.write(json, Collections.nCopies(description.bindCount(), new ResultColumn("", DataType.VARCHAR)));
    }

    private static void writeScript(JsonGenerator json, List<Execution> statements) throws IOException {
        ResultColumn status = new ResultColumn("multiple statement execution", DataType.VARCHAR);
        writeShape(json, List.of(status), ResultFormat.JSON, 1);
        json.writeFieldName("rowset");
        json.writeRawValue("[[\"Multiple statements executed successfully.\"]]");
        json.writeStringField(
                "resultIds", statements.stream().map(Execution::queryId).collect(Collectors.joining(",")));
        json.writeStringField(
                "resultTypes",
                statements.stream()
                        .map(statement ->
                                Integer.toString(typeId(statement.outcome().join())))
                        .collect(Collectors.joining(",")));
    }

    private static void writeShape(JsonGenerator json, List<ResultColumn> columns, ResultFormat format, long rows)
            throws IOException {
        json.writeFieldName("rowtype");
        RowType.write(json, columns);
        json.writeStringField("queryResultFormat", format.wireName());
        json.writeNumberField("total", rows);
        json.writeNumberField("returned", rows);
    }

    private static int typeId(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Rows rows -> typeId(rows.kind());
            case Outcome.Description description -> typeId(description.kind());
            case Outcome.Upload _ -> typeId(StatementKind.PUT);
            case Outcome.Download _ -> typeId(StatementKind.GET);
            case Outcome.Script _ -> MULTI_STATEMENT;
        };
    }

    private static int typeId(StatementKind kind) {
        return switch (kind) {
            case SELECT -> 0x1000;
            case INSERT -> 0x3100;
            case UPDATE -> 0x3200;
            case DELETE -> 0x3300;
            case MERGE -> 0x3400;
            case COPY -> 0x3600;
            case ALTER_SESSION -> 0x4100;
            case USE -> 0x4300;
            case SHOW -> 0x4400;
            case DESCRIBE -> 0x4500;
            case LIST -> 0x4701;
            case TRANSACTION -> 0x5000;
            case DDL -> 0x6000;
            case GET -> 0x7101;
            case PUT -> 0x7102;
            case REMOVE -> 0x7103;
        };
    }
}
