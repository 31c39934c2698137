package dev.firn.gateway.stage;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.gateway.http.Refusal;
import dev.firn.gateway.http.Request;
import dev.firn.gateway.http.Response;
import dev.firn.gateway.http.Router;
import dev.firn.gateway.http.Secrets;
import dev.firn.gateway.session.Client;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.SqlService;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Drivers send files only to cloud storage, so the gateway plays that part. JDBC is told of an S3 bucket, and the others
 * of a presigned Google URL, which works over plain HTTP for all of them but costs JDBC two seconds a statement.
 * Either way a random token allows uploads into one folder of one stage.
 */
public final class Uploads {
    /** Not valid as a host name, which makes the AWS SDK put it in the path. */
    static final String BUCKET = "FIRN_STAGE";

    private static final Duration GRANT_LIFE = Duration.ofHours(6);
    private static final int MAX_GRANTS = 1_000_000;
    private static final long MULTIPART_THRESHOLD = 200L << 20;

    private final Map<String, Grant> grants = new ConcurrentHashMap<>();
    private final SqlService service;
    private final String nodeId;
    private final InstantSource clock;
    private final S3Endpoints s3;

    public Uploads(SqlService service, String nodeId, Path scratch, InstantSource clock) {
        this.nodeId = nodeId;
        this.service = service;
        this.clock = clock;
        s3 = new S3Endpoints(this, scratch, clock);
    }

    public void addRoutes(Router router) {
        router.add("PUT", "/uploads/([^/]+)/(.+)", this::receivePresigned);
        s3.addRoutes(router);
    }

    /** Writes the reply to a PUT statement. */
    public void writePlan(JsonGenerator json, Outcome.Upload upload, Client client, String origin) throws IOException {
        if (grants.size() >= MAX_GRANTS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("This node has had its limit of " + MAX_GRANTS + " PUT statements in "
                    + GRANT_LIFE.toHours() + " hours.");
        }
        String token = Secrets.ofNode(nodeId);
        grants.put(
                token,
                new Grant(upload.location(), upload.overwrite(), clock.instant().plus(GRANT_LIFE)));
        json.writeStringField("command", "UPLOAD");
        json.writeArrayFieldStart("src_locations");
        json.writeString(upload.localPath());
        json.writeEndArray();
        json.writeNumberField("parallel", upload.parallel());
        json.writeNumberField("threshold", MULTIPART_THRESHOLD);
        json.writeBooleanField("autoCompress", upload.autoCompress());
        json.writeBooleanField("overwrite", upload.overwrite());
        json.writeStringField("sourceCompression", upload.sourceCompression().toLowerCase(Locale.ROOT));
        json.writeNullField("encryptionMaterial");
        json.writeObjectFieldStart("stageInfo");
        json.writeStringField("location", BUCKET + "/" + S3Endpoints.FOLDER);
        json.writeStringField("path", S3Endpoints.FOLDER);
        json.writeStringField("region", "firn");
        json.writeBooleanField("isClientSideEncrypted", false);
        if (client.isJdbc()) {
            writeS3Stage(json, origin, token);
        } else {
            writePresignedStage(json, origin, token, upload.localPath());
        }
        json.writeEndObject();
    }

    private static void writeS3Stage(JsonGenerator json, String origin, String token) throws IOException {
        json.writeStringField("locationType", "S3");
        json.writeStringField("endPoint", origin);
        json.writeObjectFieldStart("creds");
        json.writeStringField("AWS_KEY_ID", "firn");
        json.writeStringField("AWS_SECRET_KEY", "unused");
        json.writeStringField("AWS_TOKEN", token);
        json.writeEndObject();
    }

    /** The driver repeats the statement for each file, with that file's final name as the path. */
    private static void writePresignedStage(JsonGenerator json, String origin, String token, String localPath)
            throws IOException {
        String fileName = localPath.substring(Math.max(localPath.lastIndexOf('/'), localPath.lastIndexOf('\\')) + 1);
        String escaped = URLEncoder.encode(fileName, StandardCharsets.UTF_8).replace("+", "%20");
        json.writeStringField("locationType", "GCS");
        json.writeBooleanField("useVirtualUrl", true);
        json.writeStringField("presignedUrl", origin + "/uploads/" + token + "/" + escaped);
        json.writeObjectFieldStart("creds");
        json.writeEndObject();
    }

    private Response receivePresigned(Request request) {
        store(grant(request.pathPart(1)), request.pathPart(2), request.body());
        return Response.text(200, "stored");
    }

    Grant grant(String token) {
        Grant grant = grants.get(token);
        if (grant == null || clock.instant().isAfter(grant.expiry())) {
            throw new Refusal(403, "This upload is not allowed, or its time has run out. Run PUT again.");
        }
        return grant;
    }

    List<String> fileNames(Grant grant) {
        return service.stagedFileNames(grant.location());
    }

    void store(Grant grant, String fileName, InputStream content) {
        if (fileName.contains("/") || fileName.contains("\\") || fileName.equals(".") || fileName.equals("..")) {
            throw new Refusal(400, "A staged file's name cannot be a path.");
        }
        try {
            service.upload(grant.location(), fileName, grant.overwrite(), content);
        } catch (FirnException error) {
            throw new Refusal(S3Endpoints.error(error.getMessage()));
        }
    }

    public void forgetExpired() {
        Instant now = clock.instant();
        grants.values().removeIf(grant -> now.isAfter(grant.expiry()));
        s3.forgetExpired();
    }
}
