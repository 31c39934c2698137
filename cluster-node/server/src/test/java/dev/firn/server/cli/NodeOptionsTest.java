package dev.firn.server.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.tls.Identity;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Nothing here listens: the options are only turned into a node's configuration. */
class NodeOptionsTest {
    @TempDir
    private Path folder;

    private NodeConfig configure(String... arguments) throws IOException {
        NodeOptions options = new NodeOptions();
        CommandLine command = new CommandLine(options).setDefaultValueProvider(new SettingSources());
        command.parseArgs(Stream.concat(Stream.of("--data=" + folder), Stream.of(arguments))
                .toArray(String[]::new));
        return options.toConfig(command.getCommandSpec());
    }

    private String file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }

    @Test
    void flagsWinOverTheFileWhichAloneHoldsSecrets() throws IOException {
        String settings = file("firn.conf", "port = 1234\ncache = 1.5 GB \nmetadata-password = s3cr${et}\n");
        NodeConfig config = configure("--port=99", "--config=" + settings);
        assertThat(config.listener().address().getPort()).isEqualTo(99);
        assertThat(config.resources().cacheBytes()).isEqualTo(3L << 29);
        assertThat(config.stores().metadataPassword()).isEqualTo("s3cr${et}");
        assertThat(config + " " + config.stores()).doesNotContain("s3cr");
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> configure("--config=" + file("firn.conf", "prot = 1")))
                .hasMessageContaining("'prot'");
        assertThatThrownBy(() -> configure("--metadata=jdbc:postgresql://db/firn?password=x"))
                .hasMessageContaining("FIRN_METADATA_PASSWORD");
        assertThatThrownBy(() -> configure("--seeds=a,b")).hasMessageContaining("--cluster-credentials");
        assertThatThrownBy(() -> configure("--tls-key=key.pem")).hasMessageContaining("--tls-certificate");
    }

    @Test
    void beyondLoopbackTlsIsOnUnlessAProxyProvidesIt() throws Exception {
        assertThat(configure().listener().tls()).isNull();
        assertThat(configure("--bind=0.0.0.0", "--behind-tls-proxy").listener().tls())
                .isNull();
        assertThat(configure("--bind=0.0.0.0").listener().tls()).isNotNull();

        DataFolder data = new DataFolder(folder);
        try (InputStream pem = Files.newInputStream(data.tlsCertificate())) {
            X509Certificate certificate =
                    (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(pem);
            assertThat(certificate.getSubjectAlternativeNames())
                    .map(List::getLast)
                    .map(Object::toString)
                    .contains("localhost", "127.0.0.1");
        }

        char[] password = Identity.STORE_PASSWORD.toCharArray();
        byte[] key = KeyStore.getInstance(data.tlsKey().toFile(), password)
                .getKey("firn", password)
                .getEncoded();
        String keyFile = file(
                "key.pem",
                "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key)
                        + "\n-----END PRIVATE KEY-----\n");
        assertThat(configure("--tls-certificate=" + data.tlsCertificate(), "--tls-key=" + keyFile)
                        .listener()
                        .tls())
                .isNotNull();
    }
}
