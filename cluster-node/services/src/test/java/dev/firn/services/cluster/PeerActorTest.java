package dev.firn.services.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.firn.services.access.Identity;
import dev.firn.services.cluster.PeerProtocol.Count;
import dev.firn.services.cluster.PeerProtocol.NodeStatus;
import dev.firn.services.cluster.PeerProtocol.Running;
import dev.firn.services.cluster.PeerProtocol.Selector;
import dev.firn.services.history.Executions;
import dev.firn.services.history.TrackedExecution;
import dev.firn.services.parameter.SessionParameters;
import dev.firn.services.session.Session;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.serialization.SerializationExtension;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class PeerActorTest implements PeerActor.Answers {
    private static final ActorTestKit KIT =
            ActorTestKit.create(ConfigFactory.parseString("""
            pekko.actor.serialize-messages = on
            pekko.actor.testkit.typed.single-expect-default = 30s
            """).withFallback(ConfigFactory.load()));
    private static final NodeStatus STATUS =
            new NodeStatus(Instant.EPOCH, 1, 2, 3, 4, 5, Map.of(6L, new PeerProtocol.Load(7, 8)));

    private final Executions executions = new Executions(Clock.systemUTC());
    private final CountDownLatch storeAnswers = new CountDownLatch(1);
    private final ActorRef<PeerProtocol.Request> peer =
            KIT.spawn(PeerActor.create(executions, this, Thread::startVirtualThread));

    @AfterAll
    static void stopActors() {
        KIT.shutdownTestKit();
    }

    @Override
    public NodeStatus status() {
        return STATUS;
    }

    @Override
    public void storeHistory() {
        try {
            storeAnswers.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int refreshWarehouses() {
        return 0;
    }

    @Test
    void answersWhileTheStoreHangsAndThenListsAPageThatFitsAFrame() {
        IntStream.range(0, Running.PAGE + 1).forEach(session -> start(session, "ANN", "€".repeat(100_000)));
        TestProbe<Running> pages = KIT.createTestProbe();
        TestProbe<NodeStatus> statuses = KIT.createTestProbe();

        peer.tell(new PeerProtocol.ListRunning("", pages.ref()));
        peer.tell(new PeerProtocol.Describe(statuses.ref()));
        statuses.expectMessage(STATUS);
        storeAnswers.countDown();

        Running first = pages.receiveMessage();
        assertThat(SerializationExtension.get(KIT.system()).serialize(first).get().length)
                .isLessThan(200 * 1024);
        peer.tell(new PeerProtocol.ListRunning(
                first.statements().getLast().submission().queryId(), pages.ref()));
        assertThat(pages.receiveMessage().statements()).hasSize(1);
    }

    @Test
    void cancelsOnlyWhatMatches() {
        TrackedExecution asking = start(1, "ANN", "select system$cancel_all_queries(1)");
        TrackedExecution chosen = start(1, "ANN", "select 1");
        TrackedExecution elsewhere = start(2, "ANN", "select 2");
        TestProbe<Count> counts = KIT.createTestProbe();

        peer.tell(new PeerProtocol.Cancel(new Selector("", 2L, chosen.queryId(), null, null), counts.ref()));
        counts.expectMessage(new Count(0));
        peer.tell(new PeerProtocol.Cancel(new Selector(asking.queryId(), 1L, null, 1L, null), counts.ref()));
        counts.expectMessage(new Count(1));

        assertThatThrownBy(chosen::checkCancelled).hasMessageContaining("canceled");
        asking.checkCancelled();
        elsewhere.checkCancelled();
    }

    private TrackedExecution start(long sessionId, String user, String sql) {
        SessionParameters parameters = new SessionParameters(Map.of());
        TrackedExecution execution = new TrackedExecution(
                new Session(sessionId, user, "JDBC", new Identity(1, 1, "PUBLIC", false, null, 0), parameters),
                parameters,
                sql,
                Instant.EPOCH);
        executions.started(execution);
        return execution;
    }
}
