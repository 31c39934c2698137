package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.stats.DistinctValues;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.expression.Expr;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.commit.CommitRequest;
import dev.firn.metadata.commit.Committer;
import dev.firn.metadata.commit.Outcome;
import dev.firn.metadata.commit.TableCommit;
import dev.firn.metadata.history.QueryLog;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.table.ColumnSummary;
import dev.firn.metadata.table.PartitionFilter;
import dev.firn.metadata.table.TableActor;
import dev.firn.metadata.table.TableProtocol.Command;
import dev.firn.metadata.table.TableProtocol.Decided;
import dev.firn.metadata.table.TableProtocol.Failed;
import dev.firn.metadata.table.TableProtocol.Page;
import dev.firn.metadata.table.TableProtocol.Prune;
import dev.firn.metadata.table.TableProtocol.Reply;
import dev.firn.metadata.table.TableProtocol.Submit;
import dev.firn.metadata.table.TableSummary;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableView;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.metadata.version.CatalogCache;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.SerializationTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.Join;
import org.apache.pekko.serialization.SerializationExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableActorTest extends MetadataTestBase {
    private static final int FRAME_BYTES = 256 * 1024;

    private final TestProbe<Reply> probe = KIT.createTestProbe();
    private final BlockingQueue<Runnable> storeCalls = new LinkedBlockingQueue<>();

    TableActorTest(@TempDir Path folder) {
        super(folder);
    }

    @Test
    void prunesAndSummarisesUnderClusterSharding() {
        CatalogObject table = table("T", 40);
        ActorTestKit cluster =
                ActorTestKit.create(ConfigFactory.parseString("""
                pekko.actor.provider = cluster
                pekko.remote.artery.canonical { hostname = "127.0.0.1", port = 0 }
                pekko.cluster.periodic-tasks-initial-delay = 20ms
                pekko.cluster.sharding.retry-interval = 50ms
                pekko.cluster.sharding.distributed-data.durable.keys = []
                """).withFallback(ConfigFactory.load()));
        Cluster.get(cluster.system())
                .manager()
                .tell(Join.create(Cluster.get(cluster.system()).selfMember().address()));
        try (Metadata member = Metadata.start(cluster.system(), store, objects, clock, "member");
                Snapshot snapshot = member.snapshot()) {
            TableView view = snapshot.read(table);
            assertThat(view.prune(FakeWriter.whereEquals(0, 125)))
                    .containsExactly(view.partitions().get(12));
            assertThat(view.summary())
                    .isEqualTo(new TableSummary(
                            40,
                            400,
                            4000,
                            List.of(new ColumnSummary(
                                    Bounds.between(0, 399), 0, true, false, new DistinctValues(400, 10, 0, null)))));
        } finally {
            cluster.shutdownTestKit();
        }
    }

    @Test
    void everyKindOfValueAndNestedExpressionSurvivesTheWire() {
        Expr.Column name = new Expr.Column(1, DataType.VARCHAR);
        Expr.Call call = new Expr.Call(
                "some.Routine.name", List.of(name, new Expr.Literal(null, DataType.NULL)), DataType.FLOAT);
        Expr filter = new Expr.Or(List.of(
                new Expr.In(name, List.of(Bytes.of("naïve").slice(1, 4), Bytes.EMPTY)),
                new Expr.Not(new Expr.IsNull(new Expr.Try(call))),
                new Expr.Let(
                        name, call, new Expr.NotDistinct(name, new Expr.Literal(new Real(Double.NaN), DataType.FLOAT))),
                new Expr.Case(
                        List.of(new Expr.When(Expr.TRUE, Expr.FALSE)),
                        new Expr.Literal(Int128.powerOfTen(37).negate(), DataType.INTEGER),
                        DataType.BOOLEAN)));
        Prune prune = new Prune(
                3,
                new PartitionFilter(filter, Map.of(1, StoredColumn.of(4, "NAME", DataType.VARCHAR))),
                List.of(),
                0,
                probe.getRef());
        assertThat(new SerializationTestKit(KIT.system()).verifySerialization(prune, false))
                .isEqualTo(prune);
    }

    @Test
    void longListsComeInPagesThatFitAFrame() {
        CatalogObject table = table("T", 2000);
        List<StoredColumn> columns = read(table, TableView::columns);
        actor(table, Runnable::run)
                .tell(new Prune(metadata.catalog().commit(), PartitionFilter.ALL, columns, 0, probe.getRef()));

        Page page = probe.expectMessageClass(Page.class);
        assertThat(page.more()).isTrue();
        assertThat(SerializationExtension.get(KIT.system()).serialize(page).get().length)
                .isLessThan(FRAME_BYTES);
        assertThat(read(table, view -> view.describe(columns)).stream()
                        .map(partition -> partition.stats().getFirst().min()))
                .containsExactlyElementsOf(IntStream.range(0, 2000)
                        .mapToObj(index -> Int128.of(10L * index))
                        .toList());
    }

    @Test
    void aFilterTooLargeToSendStillPrunes() {
        CatalogObject table = table("T", 5);
        Expr.Column key = new Expr.Column(1, DataType.INTEGER);
        List<Value> candidates =
                LongStream.range(35, 10_035).<Value>mapToObj(Int128::of).toList();
        List<PartitionVersion> kept =
                read(table, view -> view.prune(FakeWriter.scan(0, key, new Expr.In(key, candidates))));
        assertThat(kept).isEqualTo(read(table, TableView::partitions).subList(3, 5));
    }

    @Test
    void anAddedColumnHoldsItsDefaultInOldPartitions() {
        CatalogObject table = table("T", 2);
        TableColumn added = TableColumn.of("N", DataType.INTEGER).withInitialValue(Int128.of(7));
        edit(draft -> draft.setColumns(table.id(), List.of(table.columns().getFirst(), added)));

        assertThat(read(table, view -> view.prune(FakeWriter.whereEquals(1, 7))).size())
                .isEqualTo(2);
        assertThat(read(table, view -> view.prune(FakeWriter.whereEquals(1, 8))).size())
                .isZero();
        assertThat(read(table, TableView::summary).columns().get(1).bounds()).isEqualTo(Bounds.between(7, 7));
    }

    @Test
    void aDeleteKeepsTheCountExactAndMakesTheExtremesBounds() {
        CatalogObject table = table("T", 2);
        assertThat(read(table, TableView::summary).columns().getFirst().exact()).isTrue();
        commit(
                table,
                TableWrite.change(
                        writer.deleteRow(read(table, TableView::partitions).getFirst()), new RowCounts(0, 0, 1)));

        assertThat(rows(table)).isEqualTo(19);
        assertThat(read(table, TableView::summary).columns().getFirst().exact()).isFalse();
    }

    @Test
    void writersThatArriveDuringACommitShareTheNextAndFailAlone() throws InterruptedException {
        CatalogObject table = table("T", 0);
        ActorRef<Command> actor = actor(table, storeCalls::add);
        TableDelta unlocked = writer.deleteAll(writer.insert(0, 1).added().getFirst());
        CommitRequest twice = request(table, writer.insert(10, 1));
        for (CommitRequest request :
                List.of(request(table, writer.insert(0, 1)), twice, request(table, unlocked), twice)) {
            actor.tell(new Submit(request, probe.getRef()));
        }
        storeCalls.take().run();
        storeCalls.take().run();

        long last = metadata.catalog().commit();
        List<Reply> replies = probe.receiveSeveralMessages(4);
        assertThat(replies.get(0)).isEqualTo(new Decided(new Outcome.Committed(last - 1)));
        assertThat(List.of(replies.get(1), replies.get(3))).containsOnly(new Decided(new Outcome.Committed(last)));
        assertThat(((Decided) replies.get(2)).outcome()).isInstanceOf(Outcome.Refused.class);
        assertThat(rows(table)).isEqualTo(20);
    }

    @Test
    void aCommitGoesOnWithoutASilentActorWhoseLateCopyChangesNothing() {
        CatalogObject table = table("T", 0);
        TestProbe<Command> silent = KIT.createTestProbe();
        Metadata other = node("other", store, _ -> _ -> silent.getRef(), Duration.ofMillis(20));
        Transaction transaction = other.begin();
        write(transaction, origin(), table, TableWrite.insert(new FakeWriter(other, objects).insert(0, 1)));
        transaction.commit(origin());

        actor(table, Runnable::run)
                .tell(new Submit(silent.expectMessageClass(Submit.class).request(), probe.getRef()));
        probe.expectMessage(new Decided(new Outcome.Committed(metadata.catalog().commit())));
        assertThat(rows(table)).isEqualTo(10);
    }

    @Test
    void anActorThatOutlivesItsNodesThreadsStillAnswers() {
        CatalogObject table = table("T", 1);
        ExecutorService stopped = Executors.newSingleThreadExecutor();
        stopped.close();
        ActorRef<Command> actor = actor(table, stopped);

        actor.tell(new Prune(metadata.catalog().commit(), PartitionFilter.ALL, List.of(), 0, probe.getRef()));
        assertThat(probe.expectMessageClass(Failed.class).code()).isEqualTo(ErrorCode.NODE_LOST);
        actor.tell(new Submit(request(table, writer.insert(0, 1)), probe.getRef()));
        probe.expectMessage(new Decided(new Outcome.InDoubt()));
    }

    @Test
    void anIdleActorOffersToStopOnlyOnceItsWriteHasEnded() throws InterruptedException {
        CatalogObject table = table("T", 1);
        TestProbe<ActorRef<Command>> shard = KIT.createTestProbe();
        Submit submit = new Submit(request(table, writer.insert(10, 1)), probe.getRef());
        ActorRef<Command> actor = KIT.spawn(
                TableActor.create(table.id(), backend(storeCalls::add), Duration.ofMillis(500), shard.getRef()::tell));

        actor.tell(submit);
        Runnable write = storeCalls.take();
        shard.expectNoMessage(Duration.ofSeconds(1));
        write.run();
        probe.expectMessageClass(Decided.class);
        shard.expectMessage(actor);
        KIT.stop(actor);
    }

    private ActorRef<Command> actor(CatalogObject table, Executor blocking) {
        return KIT.spawn(lastingActor(table.id(), backend(blocking)));
    }

    private TableActor.Backend backend(Executor blocking) {
        return new TableActor.Backend(
                store, new Committer(store, new CatalogCache(), new QueryLog(store), clock), blocking);
    }

    private CommitRequest request(CatalogObject table, TableDelta delta) {
        TableCommit.Effect effect =
                new TableCommit.Effect(origin(), metadata.catalog().commit(), RowCounts.NONE, 0);
        return new CommitRequest(
                metadata.newId(),
                effect.origin(),
                List.of(new TableCommit(table.id(), delta, List.of(effect), false, List.of())));
    }
}
