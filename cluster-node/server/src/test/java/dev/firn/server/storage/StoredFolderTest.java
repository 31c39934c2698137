package dev.firn.server.storage;

import static dev.firn.server.support.TestNode.execute;
import static dev.firn.server.support.TestNode.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.support.TestNode;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens data folders that releases have written. With the system property {@code storeFolder=NAME}, it first writes
 * NAME.zip with today's code. A release adds its own, and never replaces an earlier release's.
 */
class StoredFolderTest {
    private static final Path ARCHIVES =
            Path.of(System.getProperty("firn.root"), "cluster-node/server/src/test/data-folders");
    private static final Instant WRITTEN = Instant.parse("2027-01-01T00:00:00Z");

    @BeforeAll
    static void storeFolder(@TempDir Path folder) throws IOException, SQLException {
        String name = System.getProperty("storeFolder");
        if (name == null) {
            return;
        }
        try (Node node = start(folder, WRITTEN);
                Connection session = TestNode.connect(node.url(), Map.of())) {
            execute(
                    session,
                    "create database shop",
                    "create sequence ids start 1000",
                    """
                    create table orders max_partition_rows = 200 as
                    select seq4() as id, (id * 1.25)::number(10, 2) as total, id / 8::float as weight, 'state ' || id % 3 as state,
                        dateadd(day, id, '2020-01-01'::date) as day, iff(id % 2 = 0, null, id > 100) as flag,
                        object_construct('id', id) as extra, '2020-01-01 12:00:00 +0100'::timestamp_tz as made
                    from table(generator(rowcount => 400))""",
                    "create database test clone shop",
                    "use shop",
                    "update orders set state = 'shipped' where id < 150",
                    "delete from orders where id in (7, 399)",
                    "alter table orders add column channel varchar default 'web'",
                    "create view shipped as select * from orders where state = 'shipped'",
                    "create table notes (id int default ids.nextval, note varchar)",
                    "insert into notes (note) values ('first')",
                    "drop table notes");
        }
        Path archive = Files.createDirectories(ARCHIVES).resolve(name + ".zip");
        Files.deleteIfExists(archive);
        try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", true))) {
            copyStores(folder, zip.getPath("/"));
        }
    }

    static List<Path> archives() throws IOException {
        try (Stream<Path> archives = Files.list(ARCHIVES)) {
            return archives.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("archives")
    void opensWithItsHistoryAndClones(Path archive, @TempDir Path folder) throws IOException, SQLException {
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            copyStores(zip.getPath("/"), folder);
        }
        try (Node node = start(folder, WRITTEN.plus(Duration.ofHours(1)));
                Connection session = TestNode.connect(node.url(), Map.of())) {
            execute(session, "use shop", "undrop table notes", "insert into notes (note) values ('second')");
            assertThat(rows(session, "select * from orders where id = 101"))
                    .containsExactly(
                            "101 | 126.25 | 12.625 | shipped | 2020-04-11 | true | {\"id\":101} | 2020-01-01 12:00:00 +0100 | web");
            assertThat(rows(session, "select count(*) from shipped")).containsExactly("149");
            assertThat(rows(session, "select count(*), count_if(state = 'shipped') from test.public.orders"))
                    .containsExactly("400 | 0");
            assertThat(rows(session, "select min(id), count(distinct id) from notes"))
                    .containsExactly("1000 | 2");
            String delete = rows(
                            session,
                            "select query_id from table(information_schema.table_versions('orders')) where rows_deleted = 2")
                    .getFirst();
            assertThat(rows(session, "select sum(id) from orders before (statement => '" + delete + "')"))
                    .containsExactly("79800");
        }
    }

    private static Node start(Path folder, Instant now) throws IOException {
        Clock clock = Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), now));
        return Node.start(NodeConfig.local(new DataFolder(folder), TestNode.PASSWORD), clock);
    }

    private static void copyStores(Path from, Path to) throws IOException {
        Files.copy(from.resolve("metadata.db"), to.resolve("metadata.db"));
        try (Stream<Path> objects = Files.walk(from.resolve("objects"))) {
            for (Path object : objects.toList()) {
                Files.copy(object, to.resolve(from.relativize(object).toString()));
            }
        }
    }
}
