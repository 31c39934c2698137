package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.type.DataType;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.table.TableActor;
import dev.firn.metadata.table.TableDirectory;
import dev.firn.metadata.table.TableProtocol.Command;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableView;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.metadata.version.TimePoint;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** One node on a fresh SQLite store, with database D and schema S. Every message is serialised and read back. */
abstract class MetadataTestBase {
    static final long SESSION = 5;
    static final ActorTestKit KIT = ActorTestKit.create(
            ConfigFactory.parseString("""
            pekko.actor.serialize-messages = on
            pekko.actor.no-serialization-verification-needed-class-prefix += "dev.firn.metadata.table.TableActor"
            """).withFallback(ConfigFactory.load()).resolve());

    final MovableClock clock = new MovableClock();
    final MemoryObjects objects = new MemoryObjects();
    final Path folder;
    final JdbcStore store;
    final Metadata metadata;
    final FakeWriter writer;
    final long database;
    final long schema;

    MetadataTestBase(Path folder) {
        this.folder = folder;
        store = JdbcStore.sqlite(folder.resolve("metadata.db"));
        metadata = node("first", store);
        writer = new FakeWriter(metadata, objects);
        database = create(ObjectSpec.of(ObjectKind.DATABASE, Catalog.ACCOUNT_ID, "D"))
                .id();
        schema = create(ObjectSpec.of(ObjectKind.SCHEMA, database, "S")).id();
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    /** A node with table actors of its own, so that with two nodes each actor runs twice. */
    static Metadata node(MetadataStore through, ObjectStore objects, Clock clock, String name) {
        Map<Long, ActorRef<Command>> actors = new ConcurrentHashMap<>();
        return new Metadata(
                KIT.system(),
                through,
                objects,
                clock,
                name,
                Metadata.Patience.DEFAULT,
                backend -> table -> actors.computeIfAbsent(table, _ -> KIT.spawn(lastingActor(table, backend))));
    }

    final Metadata node(String name, MetadataStore through) {
        return node(through, objects, clock, name);
    }

    final Metadata node(
            String name,
            MetadataStore through,
            Function<TableActor.Backend, TableDirectory> directory,
            Duration actorTimeout) {
        return new Metadata(
                KIT.system(),
                through,
                objects,
                clock,
                name,
                new Metadata.Patience(actorTimeout, Duration.ZERO),
                directory);
    }

    static Origin origin() {
        return new Origin(UUID.randomUUID().toString(), SESSION, "ANNA", "a statement");
    }

    static void assertFails(ErrorCode code, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        FirnException.class, error -> assertThat(error.code()).isEqualTo(code));
    }

    final <T> T edit(Function<CatalogDraft, T> work) {
        return metadata.change(origin(), change -> work.apply(change.draft()));
    }

    final CatalogObject create(ObjectSpec spec) {
        return edit(draft -> draft.create(spec));
    }

    final ObjectSpec tableSpec(String name) {
        return ObjectSpec.of(ObjectKind.TABLE, schema, name)
                .withColumns(List.of(TableColumn.of("K", DataType.INTEGER)));
    }

    /** A table whose column K counts from 0, in partitions of ten rows. */
    final CatalogObject table(String name, int partitions) {
        TableDelta rows = writer.insert(0, partitions);
        return metadata.change(origin(), change -> {
            CatalogObject table = change.draft().create(tableSpec(name));
            change.load(table, rows);
            return table;
        });
    }

    final CatalogObject cloneOf(long sourceId, ObjectSpec target) {
        return metadata.change(origin(), change -> change.cloneObject(sourceId, target, null, false));
    }

    final void drop(long id) {
        edit(draft -> {
            draft.drop(id);
            return id;
        });
    }

    static void write(Transaction transaction, Origin origin, CatalogObject table, TableWrite write) {
        try (Snapshot snapshot = transaction.snapshot()) {
            transaction.write(origin, snapshot, table, write);
        }
    }

    static void lock(Transaction transaction, CatalogObject table) {
        transaction.lock(table, origin(), Duration.ZERO, () -> {});
    }

    /** Commits one statement and gives its id. */
    final String commit(CatalogObject table, TableWrite write) {
        Origin origin = origin();
        Transaction transaction = metadata.begin();
        if (write.overwrites() || !write.delta().changed().isEmpty()) {
            lock(transaction, table);
        }
        write(transaction, origin, table, write);
        transaction.commit(origin);
        return origin.statementId();
    }

    final <T> T read(CatalogObject table, Function<TableView, T> question) {
        try (Snapshot snapshot = metadata.snapshot()) {
            return question.apply(snapshot.read(snapshot.catalog().get(table.id())));
        }
    }

    final long rows(CatalogObject table) {
        return read(table, TableView::summary).rows();
    }

    final long rows(CatalogObject table, TimePoint point) {
        try (Snapshot snapshot = metadata.snapshot()) {
            return snapshot.read(table, point).summary().rows();
        }
    }

    /** An actor whose offers to retire are not taken up. */
    static Behavior<Command> lastingActor(long table, TableActor.Backend backend) {
        return TableActor.create(table, backend, Duration.ofMinutes(1), _ -> {});
    }
}
