package dev.firn.gateway.stage;

import dev.firn.gateway.http.Refusal;
import dev.firn.gateway.http.Request;
import dev.firn.gateway.http.Response;
import dev.firn.gateway.http.Router;
import dev.firn.gateway.http.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The little of S3's API that the JDBC driver needs for PUT and GET. The grant's token arrives as the AWS session token. */
final class S3Endpoints {
    /** Clients always see this folder. The real one is in the grant, where they cannot change it. */
    static final String FOLDER = "stage/";

    private static final Pattern PART_NUMBER = Pattern.compile("<PartNumber>(\\d{1,5})</PartNumber>");
    private static final int MAX_PART_LIST_BYTES = 4 << 20;

    private final Map<String, MultipartUpload> multiparts = new ConcurrentHashMap<>();
    private final Transfers transfers;
    private final Path scratch;
    private final InstantSource clock;

    S3Endpoints(Transfers transfers, Path scratch, InstantSource clock) {
        this.transfers = transfers;
        this.scratch = scratch;
        this.clock = clock;
    }

    void addRoutes(Router router) {
        String object = "/" + Transfers.BUCKET + "/" + FOLDER + "(.+)";
        router.add("GET", "/" + Transfers.BUCKET + "/?", this::list)
                .add("PUT", object, this::put)
                .add("GET", object, this::download)
                .add("HEAD", object, this::download)
                .add(
                        "POST",
                        object,
                        request -> request.parameter("uploads") != null ? begin(request) : complete(request))
                .add("DELETE", object, this::abort);
    }

    /** The driver asks only to learn which files to skip, and goes by their names. */
    private Response list(Request request) {
        String prefix = Objects.requireNonNullElse(request.parameter("prefix"), "");
        return xml(
                200,
                "ListBucketResult",
                transfers.fileNames(grant(request)).stream()
                        .filter(name -> !name.contains("/") && (FOLDER + name).startsWith(prefix))
                        .map(name -> "<Contents>" + element("Key", FOLDER + name) + element("Size", "0")
                                + element("ETag", name) + "</Contents>")
                        .collect(Collectors.joining()));
    }

    private Response download(Request request) {
        return grant(request).download(request.pathPart(1));
    }

    private Response put(Request request) throws IOException {
        Grant grant = grant(request);
        InputStream content = request.header("x-amz-content-sha256").startsWith("STREAMING-")
                ? new AwsChunkedInput(request.body())
                : request.body();
        String part = request.parameter("partNumber");
        if (part == null) {
            transfers.store(grant, request.pathPart(1), content);
        } else if (part.matches("\\d{1,5}")) {
            multipart(request).addPart(Integer.parseInt(part), content);
        } else {
            return error("The part number is not valid.");
        }
        return new Response(200, Map.of("ETag", "\"stored\""), new byte[0]);
    }

    private Response begin(Request request) throws IOException {
        Grant grant = grant(request);
        grant.upload();
        String id = Secrets.next();
        multiparts.put(id, new MultipartUpload(grant, Files.createDirectories(scratch.resolve(id))));
        return xml(200, "InitiateMultipartUploadResult", element("UploadId", id));
    }

    private Response complete(Request request) throws IOException {
        MultipartUpload upload = multipart(request);
        String list = new String(request.body().readNBytes(MAX_PART_LIST_BYTES), StandardCharsets.UTF_8);
        List<Integer> parts = PART_NUMBER
                .matcher(list)
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .toList();
        if (!list.contains("</CompleteMultipartUpload>") || !upload.hasParts(parts)) {
            return error("A part of the upload is missing.");
        }
        try (InputStream content = upload.open(parts)) {
            transfers.store(upload.grant(), request.pathPart(1), content);
        }
        forget(upload);
        return xml(200, "CompleteMultipartUploadResult", element("ETag", "stored"));
    }

    private Response abort(Request request) {
        forget(multipart(request));
        return new Response(204, Map.of(), new byte[0]);
    }

    void forgetExpired() {
        multiparts.values().stream()
                .filter(upload -> clock.instant().isAfter(upload.grant().expiry()))
                .forEach(this::forget);
    }

    private void forget(MultipartUpload upload) {
        if (multiparts.values().remove(upload)) {
            upload.delete();
        }
    }

    private Grant grant(Request request) {
        return transfers.grant(request.header("x-amz-security-token"));
    }

    private MultipartUpload multipart(Request request) {
        Grant grant = grant(request);
        MultipartUpload upload = multiparts.get(Objects.requireNonNullElse(request.parameter("uploadId"), ""));
        if (upload == null || !upload.grant().equals(grant)) {
            throw new Refusal(error("There is no such upload."));
        }
        return upload;
    }

    static Response error(String message) {
        return xml(400, "Error", element("Code", "InvalidRequest") + element("Message", message));
    }

    private static Response xml(int status, String root, String content) {
        byte[] body = ("<" + root + ">" + content + "</" + root + ">").getBytes(StandardCharsets.UTF_8);
        return new Response(status, Map.of("Content-Type", "application/xml"), body);
    }

    private static String element(String name, String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        return "<" + name + ">" + escaped + "</" + name + ">";
    }
}
