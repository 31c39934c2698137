package dev.firn.server.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firn.server.cluster.Peering;
import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.support.TestNode;
import dev.firn.server.tls.Identity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two members, and a client whose requests reach the wrong one, as behind a load balancer. */
class ForwardingTest {
    private static List<Peering> peerings;
    private static List<Node> nodes;

    @BeforeAll
    static void startCluster(@TempDir Path folder) throws IOException {
        peerings = Peering.onLoopback(2, folder.resolve("cluster.p12"));
        nodes = new ArrayList<>();
        for (Peering peering : peerings) {
            String name = "node-" + nodes.size();
            NodeConfig alone = NodeConfig.local(new DataFolder(folder.resolve(name)), TestNode.PASSWORD);
            nodes.add(Node.start(alone.inCluster(name, peering, new DataFolder(folder)), Clock.systemUTC()));
        }
    }

    @AfterAll
    static void stopCluster() {
        nodes.reversed().forEach(Node::close);
    }

    @Test
    void anyNodeServesAnySession() throws Exception {
        PlainClient home = new PlainClient(nodes.get(0).url());
        URI other = nodes.get(1).url();
        PlainClient away = home.through(other);
        home.query("create database forwarded");
        away.query("create temporary table t (a int)");

        String upload = away.query("put file://rows.csv @%t")
                .at("/data/stageInfo/presignedUrl")
                .asText();
        assertThat(upload).startsWith(other.toString());
        assertThat(away.send("PUT", upload, "7\n".getBytes(StandardCharsets.UTF_8))
                        .statusCode())
                .isEqualTo(200);
        away.query("copy into t", "once");
        home.query("copy into t", "once");
        assertThat(home.query("select a from t").at("/data/rowset")).hasToString("[[\"7\"]]");

        JsonNode large = away.query("select seq8() from table(generator(rowcount => 100000))")
                .path("data");
        Map.Entry<String, JsonNode> header =
                large.path("chunkHeaders").properties().iterator().next();
        String chunk = large.at("/chunks/0/url").asText();
        assertThat(away.send(
                                "GET",
                                chunk,
                                new byte[0],
                                header.getKey(),
                                header.getValue().asText())
                        .body())
                .startsWith("[\"")
                .endsWith("\"]");
    }

    @Test
    void anyNodeKnowsAStatementOfTheSqlApi() throws Exception {
        PlainClient admin = new PlainClient(nodes.get(0).url());
        ApiClient one = ApiClient.newUser(admin);
        ApiClient other = new ApiClient(admin.through(nodes.get(1).url()), one.token());
        Map<String, String> statement = Map.of("statement", "select 42");
        String url = one.submit("?requestId=same", statement).statusUrl();
        assertThat(other.submit("?requestId=same", statement).statusUrl()).isEqualTo(url);
        for (ApiClient client : List.of(one, other)) {
            assertThat(client.call("GET", url).body().path("data")).hasToString("[[\"42\"]]");
        }
    }

    @Test
    void thePeerPortsRefuseWhoeverLacksTheClustersKey(@TempDir Path folder) throws Exception {
        Peering peering = peerings.getFirst();
        Identity cluster = Identity.load(peering.credentials());
        Path strangersKey = folder.resolve("other.p12");
        Peering.createCredentials(strangersKey);
        // These trust the cluster, so it is the cluster that must refuse them.
        List<SSLContext> strangers = List.of(trusting(cluster, null), trusting(cluster, strangersKey));

        assertThat(askForReadiness(cluster.context(), peering.forwardingAddress()))
                .isEqualTo("HTTP/1.1 200");
        for (SSLContext stranger : strangers) {
            for (InetSocketAddress port : List.of(peering.address(), peering.forwardingAddress())) {
                assertThat(askForReadiness(stranger, port)).isEqualTo("refused");
            }
        }
    }

    private static SSLContext trusting(Identity cluster, @Nullable Path ownKey) throws Exception {
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        InputStream pem = new ByteArrayInputStream(cluster.certificatePem().getBytes(StandardCharsets.UTF_8));
        trusted.setCertificateEntry(
                "cluster", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        char[] password = Identity.STORE_PASSWORD.toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(ownKey == null ? trusted : KeyStore.getInstance(ownKey.toFile(), password), password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    /** Listens first: a port that has accepted the handshake stays silent, and one that has not hangs up. */
    private static String askForReadiness(SSLContext tls, InetSocketAddress port) throws IOException {
        try (SSLSocket socket = (SSLSocket) tls.getSocketFactory().createSocket(port.getAddress(), port.getPort())) {
            socket.setSoTimeout(30_000);
            socket.startHandshake();
            socket.setSoTimeout(2000);
            try {
                return socket.getInputStream().read() < 0 ? "refused" : "spoke first";
            } catch (SocketTimeoutException _) {
                socket.setSoTimeout(30_000);
                socket.getOutputStream().write("GET /health/ready HTTP/1.0\r\n\r\n".getBytes(StandardCharsets.UTF_8));
                return new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8);
            }
        } catch (SSLException | SocketException _) {
            return "refused";
        }
    }
}
