package dev.firn.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.metadata.lease.Arbiter;
import dev.firn.metadata.store.JdbcStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterMemberTest {
    @Test
    void stopsThoughAnActorDoesNot(@TempDir Path folder) throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch released = new CountDownLatch(1);
        Behavior<String> stuck = Behaviors.setup(_ -> {
            started.countDown();
            released.await();
            return Behaviors.empty();
        });
        try (JdbcStore metadata = JdbcStore.sqlite(folder.resolve("metadata.db"))) {
            ClusterMember member = ClusterMember.alone("node", new Arbiter(metadata, Clock.systemUTC()));
            member.system().systemActorOf(stuck, "stuck", Props.empty());
            started.await();

            assertThat(CompletableFuture.runAsync(member::close)).succeedsWithin(Duration.ofMinutes(1));
        } finally {
            released.countDown();
        }
    }
}
