package dev.firn.services.stage;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.store.S3Store;
import java.io.IOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** Opens the folders and buckets that the operator has allowed as stages, and no others. */
public final class ExternalStages implements AutoCloseable {
    private static final String FILE = "file://";
    private static final String S3 = "s3://";

    private final List<Allowed> allowed;
    private final Map<List<Object>, S3Store> clients = new ConcurrentHashMap<>();

    /** Only the operator names an endpoint, so that a statement cannot make the node call another host. */
    private record Allowed(
            String prefix, @Nullable URI endpoint, @Nullable String region) {
        static Allowed of(String entry) {
            String[] parts = entry.split("[?&]", -1);
            Map<String, String> settings = new HashMap<>();
            Stream.of(parts)
                    .skip(1)
                    .map(part -> part.split("=", 2))
                    .forEach(pair -> settings.put(pair[0], pair[pair.length - 1]));
            String endpoint = settings.remove("endpoint");
            String region = settings.remove("region");
            if (!settings.isEmpty() || !parts[0].matches("file:///.*|s3://[^/]+.*")) {
                throw ErrorCode.BAD_ARGUMENT.error(
                        "--external-stage takes file:///folder, or s3://bucket/prefix with an "
                                + "optional ?endpoint=URL&region=NAME, not '" + entry + "'.");
            }
            return new Allowed(asFolder(parts[0]), endpoint == null ? null : URI.create(endpoint), region);
        }
    }

    public ExternalStages(List<String> allowList) {
        allowed = allowList.stream().map(Allowed::of).toList();
    }

    /** Without {@code credentials}, S3 is reached with the node's own. */
    public StageFiles open(String url, Map<String, String> credentials) {
        String folder = asFolder(url);
        Allowed entry = allowed.stream()
                .filter(each -> folder.startsWith(each.prefix()))
                .findFirst()
                .orElseThrow(() -> refusal(url));
        String below = StageFiles.checked(folder.substring(entry.prefix().length()));
        if (folder.startsWith(FILE)) {
            return new FolderFiles(realFolder(entry, below, url));
        }
        return new BucketFiles(
                clients.computeIfAbsent(List.of(folder, credentials), _ -> client(folder, entry, credentials)));
    }

    /** A link below the allowed folder is refused when it is used, as any other link is. */
    private static Path realFolder(Allowed entry, String below, String url) {
        try {
            return Path.of(entry.prefix().substring(FILE.length()))
                    .toRealPath()
                    .resolve(below)
                    .normalize();
        } catch (IOException | InvalidPathException e) {
            throw ErrorCode.STORAGE_FAILURE.error("The folder of '" + url + "' cannot be used: " + e, e);
        }
    }

    private static S3Store client(String folder, Allowed entry, Map<String, String> credentials) {
        if (!folder.matches("s3://[\\w./=+@!*'(),-]+")) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "The URL '" + folder + "' has characters that are not allowed in a stage's URL.");
        }
        if (credentials.isEmpty()) {
            return S3Store.open(URI.create(folder), entry.endpoint(), entry.region());
        }
        String id = credentials.get("AWS_KEY_ID");
        String secret = credentials.get("AWS_SECRET_KEY");
        String token = credentials.get("AWS_TOKEN");
        if (id == null || secret == null || id.isBlank() || secret.isBlank()) {
            throw ErrorCode.BAD_ARGUMENT.error("CREDENTIALS needs AWS_KEY_ID and AWS_SECRET_KEY.");
        }
        return new S3Store(
                URI.create(folder),
                entry.endpoint(),
                entry.region(),
                StaticCredentialsProvider.create(
                        token == null
                                ? AwsBasicCredentials.create(id, secret)
                                : AwsSessionCredentials.create(id, secret, token)));
    }

    public static String asFolder(String url) {
        return url.endsWith("/") ? url : url + "/";
    }

    private static FirnException refusal(String url) {
        return url.startsWith(FILE + "/") || url.startsWith(S3)
                ? ErrorCode.INSUFFICIENT_PRIVILEGES.error("External stages at '" + url
                        + "' are not allowed. An operator can allow them by starting the server with --external-stage "
                        + url)
                : ErrorCode.UNSUPPORTED.error("A stage's URL starts with s3:// or file:///, unlike '" + url + "'.");
    }

    @Override
    public void close() {
        clients.values().forEach(S3Store::close);
    }
}
