package dev.firn.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedFileTest {
    private static final List<UnaryOperator<byte[]>> DAMAGE = List.of(
            bytes -> flip(bytes, bytes.length / 2),
            bytes -> flip(bytes, bytes.length - 20),
            bytes -> Arrays.copyOf(bytes, bytes.length / 2),
            bytes -> new byte[bytes.length]);

    @Test
    void aDamagedFileIsNamedAndOtherTablesStillAnswer(@TempDir Path data) throws Exception {
        List<Path> files = new ArrayList<>();
        try (NodeProcess node = TestProcesses.node(data);
                Connection connection = node.connect()) {
            Sql.execute(connection, "create database d", "create table whole as select 42 as answer");
            for (int table = 0; table < DAMAGE.size(); table++) {
                Set<Path> before = objects(data);
                Sql.execute(
                        connection,
                        "create table t" + table + " as select random() as r from table(generator(rowcount => 5000))");
                files.add(objects(data).stream()
                        .filter(file -> !before.contains(file))
                        .findFirst()
                        .orElseThrow());
            }
        }
        for (int table = 0; table < DAMAGE.size(); table++) {
            Files.write(files.get(table), DAMAGE.get(table).apply(Files.readAllBytes(files.get(table))));
        }

        try (NodeProcess node = TestProcesses.node(data);
                Connection connection = node.connect()) {
            for (int table = 0; table < DAMAGE.size(); table++) {
                String query = "select sum(r) from d.public.t" + table;
                assertThatThrownBy(() -> Sql.rows(connection, query))
                        .isInstanceOf(SQLException.class)
                        .hasMessageContaining(files.get(table).getFileName().toString());
            }
            assertThat(Sql.numbers(connection, "select sum(answer) from d.public.whole"))
                    .containsExactly(42);
        }
    }

    private static byte[] flip(byte[] bytes, int at) {
        bytes[at] ^= 1;
        return bytes;
    }

    private static Set<Path> objects(Path data) throws IOException {
        try (Stream<Path> files = Files.walk(data.resolve("objects"))) {
            return files.filter(Files::isRegularFile).collect(Collectors.toSet());
        }
    }
}
