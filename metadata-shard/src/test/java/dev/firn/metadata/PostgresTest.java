package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.MaskFile;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.backup.Backup;
import dev.firn.metadata.backup.Verification;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.metadata.store.StoreException;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.metadata.version.Head;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PostgresTest {
    private final Deque<PostgresServer> servers = new ArrayDeque<>();

    @BeforeAll
    void startServer(@TempDir Path folder) throws IOException {
        servers.add(new PostgresServer(folder));
    }

    @AfterAll
    void stopServer() {
        servers.forEach(PostgresServer::close);
    }

    @Test
    void theSimulationAgreesWithTheModel() {
        try (JdbcStore store = open("simulation")) {
            new Simulation(store, 1).run(120);
        }
    }

    /** The server is set not to wait for its disk, which Firn must override. */
    @Test
    void aCrashOfTheServerLosesAndDoublesNothingAcknowledged() throws InterruptedException {
        MemoryObjects objects = new MemoryObjects();
        try (JdbcStore store = open("crash");
                Metadata node = MetadataTestBase.node(store, objects, Clock.systemUTC(), "node")) {
            Semaphore commits = new Semaphore(0);
            Set<String> acknowledged = ConcurrentHashMap.newKeySet();
            Set<String> inDoubt = ConcurrentHashMap.newKeySet();
            AtomicBoolean running = new AtomicBoolean(true);
            CatalogObject table = node.change(
                    MetadataTestBase.origin(),
                    change -> change.draft().create(ObjectSpec.of(ObjectKind.TABLE, Catalog.ACCOUNT_ID, "T")));
            Runnable client = () -> {
                while (running.get()) {
                    TableDelta rows = new FakeWriter(node, objects).insert(0, 1);
                    try (Transaction transaction = node.begin()) {
                        MetadataTestBase.write(transaction, MetadataTestBase.origin(), table, TableWrite.insert(rows));
                        transaction.commit(new Origin("id", 1, "ANNA", "text with a \0 in it"));
                        acknowledged.addAll(rows.newFiles().keySet());
                        commits.release();
                    } catch (FirnException e) {
                        inDoubt.addAll(
                                e.code() == ErrorCode.COMMIT_IN_DOUBT
                                        ? rows.newFiles().keySet()
                                        : Set.of());
                    }
                }
            };
            try (ExecutorService clients = Executors.newVirtualThreadPerTaskExecutor()) {
                IntStream.range(0, 3).forEach(_ -> clients.execute(client));
                boolean before = commits.tryAcquire(20, 1, TimeUnit.MINUTES);
                servers.element().crash();
                commits.drainPermits();
                boolean after = commits.tryAcquire(20, 1, TimeUnit.MINUTES);
                running.set(false);
                assertThat(List.of(before, after)).containsOnly(true);
            }
            node.settleEnded();
            try (Snapshot snapshot = node.snapshot()) {
                assertThat(snapshot.read(table).partitions().stream()
                                .map(partition -> partition.base().key())
                                .filter(key -> !inDoubt.contains(key)))
                        .containsExactlyInAnyOrderElementsOf(acknowledged);
            }
        }
    }

    @Test
    void aNodeThatFreezesInACommitDoesNotStopTheOthers() {
        String url = servers.element().newSchema("frozen");
        try (JdbcStore frozen = JdbcStore.postgres(url, null);
                JdbcStore other = JdbcStore.postgres(url, null)) {
            assertThatThrownBy(() -> frozen.write(held -> {
                        held.update("UPDATE counter SET last_id = 1");
                        return other.write(sql -> sql.update("UPDATE counter SET last_id = last_id + 10"));
                    }))
                    .isInstanceOf(StoreException.class);
            assertThat(frozen.read(Head::read).lastId()).isEqualTo(10);
        }
    }

    @Test
    void aBackupMovesFromOneDatabaseToAnother(@TempDir Path folder) throws IOException {
        MemoryObjects objects = new MemoryObjects();
        MemoryObjects copies = new MemoryObjects();
        Clock clock = Clock.systemUTC();
        try (JdbcStore source = open("source");
                JdbcStore target = open("target");
                Metadata node = MetadataTestBase.node(source, objects, clock, "node")) {
            // A mask is the simplest file that passes its checks.
            String key = node.newFileKey();
            byte[] content = MaskFile.encode(key, BitSet.valueOf(new long[] {1}));
            objects.put(key, List.of(content));
            TableDelta rows = new TableDelta(
                    List.of(PartitionVersion.of(new StoredFile(key, content.length), 1)),
                    List.of(),
                    Map.of(key, FileStats.NONE));
            CatalogObject table = node.change(MetadataTestBase.origin(), change -> {
                CatalogObject created = change.draft().create(ObjectSpec.of(ObjectKind.TABLE, Catalog.ACCOUNT_ID, "T"));
                change.load(created, rows);
                return created;
            });
            new Backup(folder).take(source, objects, clock);
            new Backup(folder).restore(target, copies);

            assertThat(Verification.run(target, copies, clock))
                    .extracting(Verification::billedBytes, Verification::problems)
                    .containsExactly((long) content.length, List.of());
            try (Metadata restored = MetadataTestBase.node(target, copies, clock, "node");
                    Snapshot snapshot = restored.snapshot()) {
                assertThat(snapshot.read(table).partitions()).isEqualTo(rows.added());
            }
        }
    }

    @Test
    void errorsDoNotRepeatThePassword() {
        String missing = servers.element().newSchema("unused").replace("/postgres?", "/missing?") + "&password=hunter2";
        for (String url : List.of(
                missing, "postgres://firn:hunter2@127.0.0.1/firn", "jdbc:postgresql://firn:hunter2@127.0.0.1/firn")) {
            assertThatThrownBy(() -> JdbcStore.postgres(url, null))
                    .isInstanceOf(FirnException.class)
                    .hasMessageNotContaining("hunter2");
        }
    }

    private JdbcStore open(String schema) {
        return JdbcStore.postgres(servers.element().newSchema(schema), null);
    }
}
