package dev.firn.server.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.support.TestNode;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionExpiryTest {
    @Test
    void theDriverRenewsItsTokenUntilTheSessionHasIdledTooLong(@TempDir Path folder) throws Exception {
        AtomicReference<Duration> ahead = new AtomicReference<>(Duration.ZERO);
        InstantSource time = () -> Instant.now().plus(ahead.get());
        NodeConfig config = NodeConfig.local(new DataFolder(folder), TestNode.PASSWORD);
        try (Node node = Node.start(config, time.withZone(ZoneOffset.UTC));
                Connection connection = TestNode.connect(node.url(), Map.of())) {
            PlainClient idle = new PlainClient(node.url());

            ahead.set(Duration.ofHours(3));
            assertThat(idle.query("select 1").path("code").asText()).isEqualTo("390112");
            assertThat(TestNode.rows(connection, "select 1")).containsExactly("1");

            ahead.set(Duration.ofHours(6));
            assertThat(idle.query("select 1").path("code").asText()).isEqualTo("390111");
            assertThat(TestNode.rows(connection, "select 2")).containsExactly("2");
        }
    }
}
