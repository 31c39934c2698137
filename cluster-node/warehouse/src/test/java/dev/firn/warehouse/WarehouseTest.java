package dev.firn.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.pipeline.Operator;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.In;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Generate;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.ScanColumn;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.statistics.SourceStatistics;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.fragment.Fragment;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.fragment.Placement;
import dev.firn.warehouse.fragment.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.pekko.actor.Address;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three nodes, of which the first has the session. */
@Timeout(120)
class WarehouseTest {
    private static final int ROWS = 300;
    private static final int PARTITIONS = 30;
    private static final Column N = new Column(0, DataType.COUNT);
    private static final List<StoredColumn> COLUMNS = List.of(StoredColumn.of(0, "N", DataType.COUNT));
    private static final Scan SCAN = new Scan(7, "T", List.of(new ScanColumn(N, 0, "N")), Expr.TRUE, List.of(N));
    private static final Plan SORTED = new Sort(SCAN, List.of(new SortKey(N, false, false)));
    private static final List<Long> ALL = LongStream.range(0, ROWS).boxed().toList();

    private static final List<TestMember> MEMBERS = new ArrayList<>();
    private static Path folder;
    private static TestMember writer;

    private final List<TestMember> members = new ArrayList<>(MEMBERS);
    private final List<PartitionVersion> partitions;
    private final Map<Integer, List<Long>> byMorsel = Collections.synchronizedMap(new TreeMap<>());
    private final Channel channel = new Channel(Map.of(), () -> new Operator() {
        private List<Long> current = new ArrayList<>();

        @Override
        public void beginMorsel(int morsel) {
            current = new ArrayList<>();
            byMorsel.put(morsel, current);
        }

        @Override
        public void accept(Batch batch) {
            IntStream.range(0, batch.size())
                    .forEach(row -> current.add(((Int128) batch.column(0).valueAt(row)).low()));
        }
    });

    /** A member of its own writes the table, so that no other has it cached. */
    WarehouseTest() {
        Channel written = new Channel(Map.of(), null);
        Fragment insert =
                fragment(new Generate(N, ROWS, Long.MAX_VALUE), new Output.Insert(COLUMNS, ROWS / PARTITIONS));
        writer.warehouse
                .prepare(insert, Map.of(), written, placement(List.of()))
                .await();
        partitions = written.written().delta().added();
    }

    @BeforeAll
    static void startMembers(@TempDir Path temporary) {
        folder = temporary;
        writer = newMember();
        Stream.generate(WarehouseTest::newMember).limit(3).forEach(MEMBERS::add);
    }

    private static TestMember newMember() {
        return new TestMember(
                folder.resolve("objects"), folder.resolve(UUID.randomUUID().toString()));
    }

    @AfterEach
    void nothingIsLeftBehind() {
        for (TestMember member : MEMBERS) {
            member.onRead = _ -> {};
            assertThat(member.memory.used()).isZero();
        }
    }

    @AfterAll
    static void stopMembers() {
        writer.close();
        MEMBERS.forEach(TestMember::close);
    }

    @Test
    void eachPartitionIsReadOnceAndSortedRowsComeInOrder() {
        prepare(SORTED, members).await();

        assertThat(rows()).isEqualTo(ALL);
        assertThat(channel.total().partitionsScanned()).isEqualTo(PARTITIONS);
        assertThat(channel.operators()).extracting(Work::rows).containsExactly((long) ROWS, (long) ROWS);
    }

    @Test
    void aSessionOutsideTheWarehouseReadsNothingItself() {
        members.getFirst().onRead = key -> {
            throw new AssertionError("Read " + key);
        };
        for (List<TestMember> warehouse : List.of(members.subList(1, 3), members.subList(2, 3))) {
            byMorsel.clear();
            prepare(SORTED, warehouse).await();
            assertThat(rows()).isEqualTo(ALL);
        }
    }

    @Test
    void othersTakeOverTheWorkOfASlowNode() {
        Set<String> readByOthers = ConcurrentHashMap.newKeySet();
        CompletableFuture<Void> mostAreRead = new CompletableFuture<>();
        members.forEach(member -> member.onRead = key -> {
            if (readByOthers.add(key) && readByOthers.size() == PARTITIONS - 2) {
                mostAreRead.complete(null);
            }
        });
        members.getLast().onRead = _ -> mostAreRead.join();

        prepare(SORTED, members).await();

        assertThat(rows()).isEqualTo(ALL);
    }

    @Test
    void aQueryIsRunAgainWithoutANodeThatDies() {
        try (TestMember doomed = newMember()) {
            CompletableFuture<Void> reading = new CompletableFuture<>();
            members.forEach(member -> member.onRead = _ -> reading.join());
            doomed.onRead = _ -> {
                CompletableFuture.runAsync(doomed::silence).join();
                reading.complete(null);
                throw ErrorCode.STORAGE_FAILURE.error("Nobody hears of this");
            };
            members.add(doomed);

            prepare(SORTED, members).await();

            assertThat(rows()).isEqualTo(ALL);
        }
    }

    @Test
    void anErrorOnAnotherNodeIsTheUsersErrorAndLeavesNoFile() throws IOException {
        long before = countFiles();
        CompletableFuture<Void> failing = new CompletableFuture<>();
        members.forEach(member -> member.onRead = _ -> failing.join());
        members.getLast().onRead = _ -> {
            failing.complete(null);
            throw ErrorCode.DAMAGED_FILE.error("This file is damaged");
        };
        Fragment copy = fragment(SCAN, new Output.Insert(COLUMNS, 100));

        assertThatThrownBy(members.getFirst()
                        .warehouse
                        .prepare(copy, Map.of(7, partitions), new Channel(Map.of(), null), placement(members))::await)
                .hasMessage("This file is damaged");
        assertThat(countFiles()).isEqualTo(before);
    }

    @Test
    void servesOthersWhileAQueryRunsAndThenCancelsItEverywhere() {
        Warehouse.Run endless = prepare(
                new Aggregate(new Generate(N, 1_000_000_000_000_000L, Long.MAX_VALUE), List.of(), List.of()),
                members.subList(1, 3));
        CompletableFuture<Void> ended = CompletableFuture.runAsync(endless::await, task -> new Thread(task).start());
        prepare(SORTED, members).await();
        assertThat(rows()).isEqualTo(ALL);

        endless.cancel(ErrorCode.STATEMENT_TIMEOUT.error("too long"));

        assertThatThrownBy(ended::join).hasRootCauseMessage("too long");
    }

    @Test
    void aPlanMayBeLargerThanAMessage() {
        List<Value> wanted =
                LongStream.range(100, 60_000).<Value>mapToObj(Int128::of).toList();

        prepare(new Filter(SORTED, new In(N, wanted)), members).await();

        assertThat(rows()).isEqualTo(ALL.subList(100, ROWS));
    }

    private Warehouse.Run prepare(Plan plan, List<TestMember> warehouse) {
        return members.getFirst()
                .warehouse
                .prepare(fragment(plan, new Output.Rows()), Map.of(7, partitions), channel, placement(warehouse));
    }

    private static Fragment fragment(Plan plan, Output output) {
        return new Fragment(1, plan, Map.of(7, COLUMNS), output, true, false);
    }

    private static Placement placement(List<TestMember> warehouse) {
        List<Address> nodes = warehouse.stream().map(TestMember::address).toList();
        return new Placement(nodes, _ -> SourceStatistics.UNKNOWN, (_, _) -> Map.of(), true);
    }

    private List<Long> rows() {
        return byMorsel.values().stream().flatMap(List::stream).toList();
    }

    private static long countFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("objects"))) {
            return files.filter(Files::isRegularFile).count();
        }
    }
}
