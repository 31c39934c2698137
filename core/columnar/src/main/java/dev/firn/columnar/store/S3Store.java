package dev.firn.columnar.store;

import dev.firn.columnar.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** An object store in S3, or in anything that speaks its protocol. Requests that fail or stall are tried again. */
public final class S3Store implements ObjectStore {
    private static final int MAX_ATTEMPTS = 6;
    private static final int MAX_CONNECTIONS = 128;
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(10);
    private static final int RANGE_NOT_SATISFIABLE = 416;

    /** One connection carries about 100 MB a second, so longer reads go in parts, side by side. */
    private static final int PART_BYTES = 4 << 20;

    private final S3Client client;
    private final String bucket;
    private final String root;

    /**
     * @param location {@code s3://bucket} or {@code s3://bucket/prefix}
     * @param endpoint null for Amazon's own
     * @param region null to look it up as AWS tools do or, with an endpoint, for {@code us-east-1}
     */
    public S3Store(URI location, @Nullable URI endpoint, @Nullable String region, AwsCredentialsProvider credentials) {
        if (!"s3".equals(location.getScheme()) || location.getAuthority() == null) {
            throw ErrorCode.BAD_ARGUMENT.error("'" + location + "' is not of the form s3://bucket/prefix.");
        }
        bucket = location.getAuthority();
        root = (location.getPath() + "/").replaceAll("/+", "/").substring(1);
        S3ClientBuilder builder = S3Client.builder()
                .credentialsProvider(credentials)
                .httpClientBuilder(Apache5HttpClient.builder()
                        .maxConnections(MAX_CONNECTIONS)
                        .socketTimeout(SILENCE_LIMIT)
                        .connectionAcquisitionTimeout(Duration.ofMinutes(1)))
                .overrideConfiguration(
                        settings -> settings.retryStrategy(retries -> retries.maxAttempts(MAX_ATTEMPTS)));
        if (endpoint != null) {
            // Many other servers know neither the newer checksum headers nor buckets in host names.
            builder.endpointOverride(endpoint)
                    .forcePathStyle(true)
                    .region(Region.US_EAST_1)
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        }
        if (region != null) {
            builder.region(Region.of(region));
        }
        client = request("open", "", builder::build);
    }

    /** With the credentials that AWS tools would use: from the environment, a profile, or the machine's role. */
    public static S3Store open(URI location, @Nullable URI endpoint, @Nullable String region) {
        return new S3Store(
                location, endpoint, region, DefaultCredentialsProvider.builder().build());
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public void put(String key, List<byte[]> parts) {
        RequestBody body = RequestBody.fromContentProvider(
                () -> new SequenceInputStream(Collections.enumeration(parts.stream()
                        .<InputStream>map(ByteArrayInputStream::new)
                        .toList())),
                parts.stream().mapToLong(part -> part.length).sum(),
                "application/octet-stream");
        request("write", key, () -> client.putObject(put -> put.bucket(bucket).key(root + key), body));
    }

    @Override
    public byte[] read(String key, long offset, int length) {
        if (length <= PART_BYTES) {
            return length == 0 ? new byte[0] : readPart(key, offset, length);
        }
        byte[] whole = new byte[length];
        List<Future<?>> parts = new ArrayList<>();
        for (int start = 0; start < length; start += PART_BYTES) {
            int from = start;
            int size = Math.min(PART_BYTES, length - from);
            FutureTask<Void> part = new FutureTask<>(
                    () -> System.arraycopy(readPart(key, offset + from, size), 0, whole, from, size), null);
            Thread.startVirtualThread(part);
            parts.add(part);
        }
        parts.forEach(Transfers::await);
        return whole;
    }

    private byte[] readPart(String key, long offset, int length) {
        byte[] bytes = request("read", key, () -> fetch(key, "bytes=" + offset + "-" + (offset + length - 1)))
                .orElseThrow(() -> Transfers.missing(key));
        if (bytes.length != length) {
            throw Transfers.tooShort(key);
        }
        return bytes;
    }

    @Override
    public Optional<byte[]> get(String key) {
        return request("read", key, () -> fetch(key, null));
    }

    private Optional<byte[]> fetch(String key, @Nullable String range) {
        try {
            return Optional.of(client.getObjectAsBytes(
                            get -> get.bucket(bucket).key(root + key).range(range))
                    .asByteArrayUnsafe());
        } catch (NoSuchKeyException _) {
            return Optional.empty();
        } catch (S3Exception failure) {
            throw failure.statusCode() == RANGE_NOT_SATISFIABLE ? Transfers.tooShort(key) : failure;
        }
    }

    @Override
    public void delete(String key) {
        request(
                "delete",
                key,
                () -> client.deleteObject(delete -> delete.bucket(bucket).key(root + key)));
    }

    @Override
    public List<StoredFile> list(String prefix) {
        return describe(prefix).stream()
                .map(object -> new StoredFile(object.key(), object.bytes()))
                .toList();
    }

    /** An object, with the tag that changes when its content does. */
    public record Described(String key, long bytes, String tag, Instant modified) {}

    public List<Described> describe(String prefix) {
        return request(
                "list",
                prefix,
                () ->
                        client
                                .listObjectsV2Paginator(
                                        list -> list.bucket(bucket).prefix(root + prefix))
                                .contents()
                                .stream()
                                // Some servers and consoles keep an empty object for each folder.
                                .filter(object -> !object.key().endsWith("/"))
                                .map(object -> new Described(
                                        object.key().substring(root.length()),
                                        object.size(),
                                        object.eTag().replace("\"", ""),
                                        object.lastModified()))
                                .toList());
    }

    @Override
    public void close() {
        client.close();
    }

    private <T> T request(String action, String key, Supplier<T> call) {
        try {
            return call.get();
        } catch (SdkException failure) {
            throw ErrorCode.STORAGE_FAILURE.error(
                    "Cannot %s 's3://%s/%s%s': %s".formatted(action, bucket, root, key, failure.getMessage()), failure);
        }
    }
}
