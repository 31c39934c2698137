package dev.firn.gateway.stage;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.gateway.http.Refusal;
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
 * Drivers move files only to and from cloud storage, so the gateway plays that part. JDBC is told of an S3 bucket, and
 * the others of presigned Google URLs, which work over plain HTTP for all of them but cost JDBC two seconds a statement.
 * Either way a random token allows uploads into one folder of one stage, or downloads of the files that a GET chose.
 */
public final class Transfers {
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

    public Transfers(SqlService service, String nodeId, Path scratch, InstantSource clock) {
        this.nodeId = nodeId;
        this.service = service;
        this.clock = clock;
        s3 = new S3Endpoints(this, scratch, clock);
    }

    public void addRoutes(Router router) {
        String presigned = "/files/([^/]+)/(.+)";
        // The Node driver asks for a file before it uploads one, and goes on only after the 404 that this gives it.
        router.add("GET", presigned, request -> grant(request.pathPart(1)).download(request.pathPart(2)));
        router.add("PUT", presigned, request -> {
            store(grant(request.pathPart(1)), request.pathPart(2), request.body());
            return Response.text(200, "stored");
        });
        s3.addRoutes(router);
    }

    /** Writes the reply to a PUT statement. */
    public void writePlan(JsonGenerator json, Outcome.Upload upload, Client client, String origin) throws IOException {
        String token = issue(upload);
        String path = upload.localPath();
        json.writeStringField("command", "UPLOAD");
        writeTexts(json, "src_locations", List.of(path));
        json.writeNumberField("parallel", upload.parallel());
        json.writeNumberField("threshold", MULTIPART_THRESHOLD);
        json.writeBooleanField("autoCompress", upload.autoCompress());
        json.writeBooleanField("overwrite", upload.overwrite());
        json.writeStringField("sourceCompression", upload.sourceCompression().toLowerCase(Locale.ROOT));
        json.writeNullField("encryptionMaterial");
        // A driver that uses presigned URLs repeats the statement for each file, with its final name as the path.
        writeStage(
                json,
                client,
                origin,
                token,
                path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1));
    }

    /** Writes the reply to a GET statement. */
    public void writePlan(JsonGenerator json, Outcome.Download download, Client client, String origin)
            throws IOException {
        String token = issue(download);
        List<String> names = List.copyOf(download.files().keySet());
        json.writeStringField("command", "DOWNLOAD");
        writeTexts(json, "src_locations", names);
        json.writeStringField("localLocation", download.localFolder());
        json.writeNumberField("parallel", download.parallel());
        json.writeBooleanField("overwrite", true);
        writeTexts(json, "encryptionMaterial", List.of());
        if (!client.isJdbc()) {
            writeTexts(
                    json,
                    "presignedUrls",
                    names.stream().map(name -> url(origin, token, name)).toList());
        }
        writeStage(json, client, origin, token, "");
    }

    private String issue(Outcome statement) {
        if (grants.size() >= MAX_GRANTS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("This node has had its limit of " + MAX_GRANTS
                    + " PUT and GET statements in " + GRANT_LIFE.toHours() + " hours.");
        }
        String token = Secrets.ofNode(nodeId);
        grants.put(token, new Grant(statement, clock.instant().plus(GRANT_LIFE)));
        return token;
    }

    private static void writeStage(JsonGenerator json, Client client, String origin, String token, String fileName)
            throws IOException {
        json.writeObjectFieldStart("stageInfo");
        json.writeStringField("location", BUCKET + "/" + S3Endpoints.FOLDER);
        json.writeStringField("path", S3Endpoints.FOLDER);
        json.writeStringField("region", "firn");
        json.writeBooleanField("isClientSideEncrypted", false);
        json.writeStringField("locationType", client.isJdbc() ? "S3" : "GCS");
        if (client.isJdbc()) {
            json.writeStringField("endPoint", origin);
            json.writeObjectFieldStart("creds");
            json.writeStringField("AWS_KEY_ID", "firn");
            json.writeStringField("AWS_SECRET_KEY", "unused");
            json.writeStringField("AWS_TOKEN", token);
        } else {
            json.writeBooleanField("useVirtualUrl", true);
            json.writeStringField("presignedUrl", url(origin, token, fileName));
            json.writeObjectFieldStart("creds");
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private static String url(String origin, String token, String fileName) {
        return origin + "/files/" + token + "/"
                + URLEncoder.encode(fileName, StandardCharsets.UTF_8).replace("+", "%20");
    }

    private static void writeTexts(JsonGenerator json, String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    Grant grant(String token) {
        Grant grant = grants.get(token);
        if (grant == null || clock.instant().isAfter(grant.expiry())) {
            throw new Refusal(403, "This transfer is not allowed, or its time has run out. Run the statement again.");
        }
        return grant;
    }

    List<String> fileNames(Grant grant) {
        return service.stagedFileNames(grant.upload().location());
    }

    void store(Grant grant, String fileName, InputStream content) {
        Outcome.Upload upload = grant.upload();
        if (fileName.contains("/") || fileName.contains("\\") || fileName.equals(".") || fileName.equals("..")) {
            throw new Refusal(400, "A staged file's name cannot be a path.");
        }
        try {
            service.upload(upload.location(), fileName, upload.overwrite(), content);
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
