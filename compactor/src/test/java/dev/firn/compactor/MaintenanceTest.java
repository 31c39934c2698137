package dev.firn.compactor;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.store.FolderStore;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.compactor.rewrite.JobRunner;
import dev.firn.compactor.rewrite.Pace;
import dev.firn.compactor.rewrite.Rewriter;
import dev.firn.compactor.rewrite.Urgency;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.memory.MemoryBudget;
import dev.firn.engine.pipeline.Workers;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Expiry;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.Pause;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.commit.Change;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.metadata.transaction.Transaction;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.Join;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@SuppressWarnings("NullAway.Init") // They need the temporary folder.
class MaintenanceTest {
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2030-01-01T00:00:00Z"));
    private final Clock clock = ((InstantSource) () -> Objects.requireNonNull(now.get())).withZone(ZoneOffset.UTC);
    private final ActorTestKit kit =
            ActorTestKit.create(ConfigFactory.parseString("""
            pekko.actor.provider = cluster
            pekko.remote.artery.canonical { hostname = "127.0.0.1", port = 0 }
            pekko.cluster.periodic-tasks-initial-delay = 20ms
            pekko.cluster.sharding.retry-interval = 50ms
            pekko.cluster.sharding.distributed-data.durable.keys = []
            """).withFallback(ConfigFactory.load()));

    private JdbcStore store;
    private ObjectStore objects;
    private Metadata metadata;
    private JobRunner engine;
    private Maintenance maintenance;

    @BeforeAll
    void start(@TempDir Path folder) {
        Cluster.get(kit.system())
                .manager()
                .tell(Join.create(Cluster.get(kit.system()).selfMember().address()));
        store = JdbcStore.sqlite(folder.resolve("metadata.db"));
        objects = new FolderStore(folder.resolve("objects"));
        metadata = Metadata.start(kit.system(), store, objects, clock, "node");
        Workers oneAtATime = new Workers(1, new MemoryBudget(1L << 30), folder.resolve("spill"));
        engine = new JobRunner(oneAtATime, new Storage(objects, new NoCache()), metadata::newFileKey);
        maintenance = new Maintenance(metadata, engine, new Pace(() -> false), List.of(), _ -> {}, clock);
    }

    @AfterAll
    void stop() {
        maintenance.close();
        engine.workers().close();
        metadata.close();
        kit.shutdownTestKit();
        store.close();
    }

    @Test
    void smallPartitionsAreMergedInOrderOnceTheTableIsQuietAndDeletedRowsStayDeleted() {
        TestTable table = table(DataType.INTEGER, Map.of("MAX_PARTITION_ROWS", "10"));
        table.insert(0, 2);
        LongStream.range(2, 5).forEach(value -> table.insert(value, value + 1));
        table.insert(5, 15);
        LongStream.range(15, 18).forEach(value -> table.insert(value, value + 1));
        table.delete(0, 1).commit(TestTable.USER);
        long content = metadata.contentVersion(metadata.catalog(), table.table().id());

        catchUpAfter(Duration.ZERO);
        assertThat(table.partitions()).hasSize(8);
        catchUpAfter(Duration.ofMinutes(1));
        assertThat(table.partitions()).extracting(PartitionVersion::rows).containsExactly(4, 10, 3);
        assertThat(table.values()).isEqualTo(LongStream.range(1, 18).boxed().toList());
        assertThat(metadata.contentVersion(metadata.catalog(), table.table().id()))
                .isEqualTo(content);
    }

    @Test
    void aLightlyWornPartitionWaitsForTheDeadlineWhichOverridesAClone() {
        TestTable table = table(DataType.INTEGER, Map.of());
        table.insert(0, 100);
        change(change -> change.cloneObject(table.table().id(), spec(), null, false));
        table.delete(0, 1).commit(TestTable.USER);
        catchUpAfter(Duration.ofDays(20));
        table.delete(1, 2).commit(TestTable.USER);

        catchUpAfter(Duration.ofDays(7));
        assertThat(table.partitions()).extracting(PartitionVersion::rows).containsExactly(100);
        catchUpAfter(Duration.ofDays(2));
        assertThat(table.partitions()).extracting(PartitionVersion::rows).containsExactly(98);
    }

    @Test
    void aPartitionIsFoldedWhenAFifthOfItIsDeadUnlessMaintenanceIsPaused() {
        TestTable table = table(DataType.INTEGER, Map.of());
        table.insert(0, 15_000);
        table.delete(0, 2999).commit(TestTable.USER);
        catchUpAfter(Duration.ofMinutes(1));
        change(change -> change.draft().setProperty(Catalog.ACCOUNT_ID, Pause.PROPERTY, "true"));
        table.delete(2999, 3000).commit(TestTable.USER);
        catchUpAfter(Duration.ofMinutes(1));
        assertThat(table.partitions()).extracting(PartitionVersion::rows).containsExactly(15_000);

        change(change -> change.draft().setProperty(Catalog.ACCOUNT_ID, Pause.PROPERTY, null));
        catchUpAfter(Duration.ZERO);
        assertThat(table.partitions()).extracting(PartitionVersion::rows).containsExactly(12_000);
    }

    @Test
    void aDeleteThatRacesARewriteWinsAndAfterTwoLossesTheRewriteTakesTheLockWithoutFailingAnyone() {
        TestTable table = table(DataType.INTEGER, Map.of());
        LongStream.range(0, 6).forEach(part -> table.insert(10 * part, 10 * part + 10));
        long id = table.table().id();
        int files = objects.list(NodeLease.FILES).size();

        Queue<Runnable> meanwhile =
                new ArrayDeque<>(List.of(() -> table.delete(0, 1).commit(TestTable.USER)));
        Runnable interfere = () -> Optional.ofNullable(meanwhile.poll()).ifPresent(Runnable::run);
        assertThat(maintenance.rewriter().step(id, maintenance.compaction(), Urgency.QUIET, interfere))
                .isTrue();
        Transaction holder = table.delete(1, 2);
        assertThat(maintenance.rewriter().step(id, maintenance.compaction(), Urgency.QUIET, interfere))
                .isTrue();
        holder.commit(TestTable.USER);
        assertThat(objects.list(NodeLease.FILES))
                .as("two masks, and no output of the losers")
                .hasSize(files + 2);

        CompletableFuture<Boolean> impatient = new CompletableFuture<>();
        meanwhile.add(() -> {
            CompletableFuture<Boolean> queued = new CompletableFuture<>();
            var _ = impatient.completeAsync(
                    () -> {
                        try (Transaction user = metadata.begin()) {
                            user.lock(table.table(), TestTable.USER, Duration.ZERO, () -> queued.complete(true));
                            return true;
                        }
                    },
                    Thread.ofVirtual()::start);
            queued.orTimeout(1, TimeUnit.MINUTES).join();
        });
        maintenance.rewriter().step(id, maintenance.compaction(), Urgency.QUIET, interfere);
        assertThat(impatient.join()).isTrue();
        assertThat(table.partitions()).hasSize(1);
        assertThat(table.values()).isEqualTo(LongStream.range(2, 60).boxed().toList());
    }

    @Test
    void fullPartitionsThatCompressToNothingAreNotMergedForEver() {
        TestTable table = table(DataType.VARCHAR, Map.of());
        table.insert(Collections.nCopies(4200, Bytes.of(new byte[32 << 10])));
        List<PartitionVersion> before = table.partitions();
        assertThat(before).hasSize(2);

        Rewriter.Totals done = maintenance
                .rewriter()
                .runNow(table.table().id(), maintenance.compaction(), TestTable.USER, Duration.ZERO, () -> {});
        assertThat(done).isEqualTo(Rewriter.Totals.NONE);
        assertThat(table.partitions()).isEqualTo(before);
    }

    @Test
    void anExpiredObjectIsDroppedAndStaysOnceUndropped() {
        long id =
                table(DataType.INTEGER, Map.of(Expiry.PROPERTY, "PT2H")).table().id();
        catchUpAfter(Duration.ofMinutes(119));
        assertThat(metadata.catalog().get(id).isLive()).isTrue();
        catchUpAfter(Duration.ofMinutes(1));
        assertThat(metadata.catalog().get(id).isLive()).isFalse();

        change(change -> change.draft().undrop(id));
        catchUpAfter(Duration.ofHours(3));
        assertThat(metadata.catalog().get(id).isLive()).isTrue();
    }

    @Test
    void aChoreGoesOnAfterAFailureAndStopsWithItsExecutor() {
        TestProbe<Integer> turns = kit.createTestProbe();
        AtomicInteger count = new AtomicInteger();
        ExecutorService executor = Executors.newSingleThreadExecutor();
        var chore = kit.spawn(Chore.create(
                () -> {
                    turns.getRef().tell(count.incrementAndGet());
                    throw new IllegalStateException("on purpose");
                },
                Duration.ofMillis(10),
                executor));
        assertThat(turns.receiveSeveralMessages(2, Duration.ofMinutes(1))).containsExactly(1, 2);
        executor.close();
        kit.createTestProbe().expectTerminated(chore, Duration.ofMinutes(1));
    }

    private void catchUpAfter(Duration time) {
        now.updateAndGet(old -> old.plus(time));
        maintenance.catchUp();
    }

    private CatalogObject change(Function<Change, CatalogObject> work) {
        return metadata.change(TestTable.USER, work);
    }

    private ObjectSpec spec() {
        return ObjectSpec.of(ObjectKind.TABLE, Catalog.ACCOUNT_ID, "T" + metadata.newId());
    }

    private TestTable table(DataType type, Map<String, String> properties) {
        ObjectSpec spec = spec().withColumns(List.of(TableColumn.of("K", type))).withProperties(properties);
        return new TestTable(metadata, engine, change(change -> change.draft().create(spec)));
    }
}
