package dev.firn.columnar.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** Runs against S3Proxy, through a relay that can fail. */
class S3StoreTest {
    private static final String SECRET = "secret-for-tests";

    private static Process server;
    private static int port;

    @BeforeAll
    static void startS3Proxy(@TempDir Path folder) throws IOException, InterruptedException {
        Path jar = Path.of(System.getProperty("firn.root"), "target/test-servers/s3proxy.jar");
        assumeTrue(Files.exists(jar) || System.getenv("CI") != null, "Maven has not fetched S3Proxy");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.createDirectories(folder.resolve("buckets/lake"));
        Path settings = Files.writeString(
                folder.resolve("s3proxy.conf"), """
                s3proxy.endpoint=http://127.0.0.1:%d
                s3proxy.authorization=aws-v2-or-v4
                s3proxy.identity=firn
                s3proxy.credential=%s
                jclouds.provider=filesystem
                jclouds.filesystem.basedir=%s
                """.formatted(port, SECRET, folder.resolve("buckets")));
        server = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "-Xmx256m",
                        "-jar",
                        jar.toString(),
                        "--properties",
                        settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        for (int attempt = 0; !isListening(); attempt++) {
            assertThat(server.isAlive() && attempt < 600)
                    .as(Files.readString(folder.resolve("log")))
                    .isTrue();
            Thread.sleep(100);
        }
    }

    private static boolean isListening() {
        try (var _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    @AfterAll
    static void stopS3Proxy() throws InterruptedException {
        if (server != null) {
            server.destroyForcibly().waitFor();
        }
    }

    private static S3Store open(String location, int endpointPort, String secret) {
        return new S3Store(
                URI.create(location),
                URI.create("http://127.0.0.1:" + endpointPort),
                "us-east-1",
                StaticCredentialsProvider.create(AwsBasicCredentials.create("firn", secret)));
    }

    @Test
    void behavesAsTheFolderStoreDoesAndKeepsToItsPrefix() {
        try (S3Store store = open("s3://lake/one/", port, SECRET);
                S3Store neighbour = open("s3://lake/one-more", port, SECRET)) {
            neighbour.put("data/1/z", List.of(new byte[1]));
            FolderStoreTest.storesReplacesListsAndDeletes(store);
            FolderStoreTest.namesAMissingOrShortFile(store);
        }
    }

    @Test
    void longReadsAndWritesSurviveRefusalsCutsAndDelays() throws IOException {
        byte[] bytes = new byte[9 << 20];
        new Random(1).nextBytes(bytes);
        try (FaultyRelay relay = new FaultyRelay(port);
                S3Store store = open("s3://lake/faults", relay.port(), SECRET)) {
            relay.failNext(FaultyRelay.Fault.BUSY, FaultyRelay.Fault.CUT, FaultyRelay.Fault.SLOW);
            store.put("big", List.of(bytes));
            assertThat(relay.faultsLeft()).isZero();
            relay.failNext(
                    FaultyRelay.Fault.CUT, FaultyRelay.Fault.BUSY, FaultyRelay.Fault.CUT, FaultyRelay.Fault.SLOW);
            assertThat(Arrays.mismatch(
                            store.read("big", 5, bytes.length - 5), Arrays.copyOfRange(bytes, 5, bytes.length)))
                    .isEqualTo(-1);
            assertThat(relay.faultsLeft()).isZero();
        }
    }

    @Test
    void anOutageIsAFailureOfTheStoreAndNotAMissingFile() throws IOException {
        try (FaultyRelay relay = new FaultyRelay(port);
                S3Store store = open("s3://lake/outage", relay.port(), SECRET)) {
            relay.failNext(Collections.nCopies(6, FaultyRelay.Fault.BUSY).toArray(FaultyRelay.Fault[]::new));
            assertThatThrownBy(() -> store.get("marker"))
                    .hasMessageStartingWith("Cannot read 's3://lake/outage/marker'")
                    .hasMessageContaining("503");
            assertThat(store.get("marker")).isEmpty();
        }
    }

    @Test
    void aWrongBucketOrSecretIsAnErrorAndNotAnEmptyStore() {
        try (S3Store elsewhere = open("s3://pond", port, SECRET);
                S3Store refused = open("s3://lake", port, "wrong-secret")) {
            assertThatThrownBy(() -> elsewhere.get("marker"))
                    .hasMessageContaining("s3://pond/marker")
                    .hasMessageContaining("bucket");
            assertThatThrownBy(() -> refused.get("marker"))
                    .hasMessageContaining("403")
                    .hasMessageNotContaining("wrong-secret");
        }
    }
}
