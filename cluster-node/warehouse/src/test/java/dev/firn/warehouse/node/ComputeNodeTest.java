package dev.firn.warehouse.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.store.FolderStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.memory.MemoryBudget;
import dev.firn.engine.pipeline.Workers;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.sql.plan.Plan;
import dev.firn.warehouse.cache.WarehouseCache;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.exchange.Exchange;
import dev.firn.warehouse.fragment.Fragment;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.node.ComputeProtocol.Assign;
import dev.firn.warehouse.node.ComputeProtocol.Cancel;
import dev.firn.warehouse.node.ComputeProtocol.Failed;
import dev.firn.warehouse.node.ComputeProtocol.Finished;
import dev.firn.warehouse.node.ComputeProtocol.Reply;
import dev.firn.warehouse.node.ComputeProtocol.Start;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.serialization.SerializationExtension;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComputeNodeTest {
    /** Every message goes through the serialiser, as it would between nodes. */
    private static final ActorTestKit KIT =
            ActorTestKit.create(ConfigFactory.parseString("""
            pekko.actor.serialize-messages = on
            pekko.actor.testkit.typed.single-expect-default = 30s
            """).withFallback(ConfigFactory.load()));

    private static final Expr.Column N = new Expr.Column(0, DataType.COUNT);
    private static final List<StoredColumn> COLUMNS = List.of(StoredColumn.of(0, "N", DataType.COUNT));

    private final Exchange exchange = new Exchange();
    private final TestProbe<Reply> replies = KIT.createTestProbe();
    private final Workers workers;
    private final WarehouseCache cache;
    private final ActorRef<ComputeProtocol.Request> node;

    ComputeNodeTest(@TempDir Path folder) {
        workers = new Workers(2, new MemoryBudget(1 << 28), folder.resolve("spill"));
        cache = new WarehouseCache(folder.resolve("cache"), 1 << 20);
        Storage storage = new Storage(new FolderStore(folder), cache);
        node = KIT.spawn(
                ComputeNode.create(workers, new FragmentRunner(storage, () -> "data/" + UUID.randomUUID(), exchange)));
    }

    @AfterEach
    void stopWorkers() {
        workers.close();
        cache.close();
    }

    @AfterAll
    static void stopActors() {
        KIT.shutdownTestKit();
    }

    @Test
    void readsThePartitionsAssignedToItPageAfterPage() {
        Channel writing = new Channel(Map.of(), null);
        start(exchange.open(writing), new Plan.Generate(N, 30, Long.MAX_VALUE), new Output.Insert(COLUMNS, 10));
        replies.expectMessage(new Finished());
        List<PartitionVersion> partitions = writing.written().delta().added();

        LongAdder rows = new LongAdder();
        Channel reading = new Channel(Map.of(), () -> batch -> rows.add(batch.size()));
        long id = exchange.open(reading);
        node.tell(new Assign(id, 7, partitions.subList(0, 1)));
        node.tell(new Assign(id, 7, partitions.subList(2, 3)));
        Expr filter = new Expr.Compare(Comparison.GREATER, N, new Expr.Literal(Int128.of(4), DataType.COUNT));
        start(
                id,
                new Plan.Scan(7, "T", List.of(new Plan.ScanColumn(N, 0, "N")), filter, List.of(N)),
                new Output.Rows());

        replies.expectMessage(new Finished());
        assertThat(rows.sum()).isEqualTo(5 + 10);
        assertThat(reading.total().partitionsScanned()).isEqualTo(2);
    }

    @Test
    void servesOthersWhileAFragmentRunsAndThenCancelsIt() {
        long endless = exchange.open(new Channel(Map.of(), () -> _ -> {}));
        start(endless, new Plan.Generate(N, 1_000_000_000_000L, Long.MAX_VALUE), new Output.Rows());
        start(
                exchange.open(new Channel(Map.of(), () -> _ -> {})),
                new Plan.Generate(N, 1, Long.MAX_VALUE),
                new Output.Rows());
        replies.expectMessage(new Finished());

        node.tell(new Cancel(endless, ErrorCode.STATEMENT_TIMEOUT, "too long"));
        replies.expectMessage(new Failed(ErrorCode.STATEMENT_TIMEOUT, "too long"));
    }

    @Test
    void pagesOfPartitionsFitAFrame() {
        List<PartitionVersion> partitions = IntStream.range(0, 20_000)
                .mapToObj(_ -> new PartitionVersion(
                        file(), 2_000_000, file(), 5, List.of(new PartitionVersion.Replacement(3, file()))))
                .toList();

        List<Assign> pages = Assign.pages(1, 0, partitions);

        assertThat(pages.stream().flatMap(page -> page.partitions().stream()).toList())
                .isEqualTo(partitions);
        assertThat(SerializationExtension.get(KIT.system())
                        .serialize(pages.getFirst())
                        .get()
                        .length)
                .isLessThan(200 * 1024);
    }

    private void start(long id, Plan plan, Output output) {
        node.tell(new Start(id, new Fragment(1, plan, Map.of(7, COLUMNS), output, true, false), replies.ref()));
    }

    private static StoredFile file() {
        return new StoredFile("data/1234567/" + UUID.randomUUID(), 100_000_000);
    }
}
