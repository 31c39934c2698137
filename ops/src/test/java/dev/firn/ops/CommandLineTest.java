package dev.firn.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.ops.TestProcesses.Ending;
import dev.firn.ops.node.NodeProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
    @Test
    void theShellRunsItsOwnNodeOrUsesTheOneThatIsRunning(@TempDir Path folder) throws Exception {
        String data = folder.resolve("data").toString();
        Ending first = TestProcesses.firn("sql", "--data", data, "-q", """
                create database shop;
                create table t (id int, name varchar);
                insert into t values (1, 'a, "b"'), (20, null), (-3, '=1+1');
                select * from t order by id;
                select 1 / 0;
                drop table t;
                """);
        assertThat(first.status()).isEqualTo(1);
        assertThat(first.errors()).contains("Error 100051 (22012): Division by zero");
        assertThat(first.output()).endsWith("""
                        ┌────┬────────┐
                        │ ID │ NAME   │
                        ├────┼────────┤
                        │ -3 │ =1+1   │
                        │  1 │ a, "b" │
                        │ 20 │ NULL   │
                        └────┴────────┘
                        """);
        assertThat(Files.getPosixFilePermissions(Path.of(data, "admin-password")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        try (NodeProcess _ = TestProcesses.node(Path.of(data))) {
            String query = "select * from t order by id";
            Ending csv = TestProcesses.firn("sql", "--data", data, "-d", "shop", "--format", "csv", "-q", query);
            assertThat(csv.output()).isEqualTo("ID,NAME\n-3,'=1+1\n1,\"a, \"\"b\"\"\"\n20,\n");
            assertThat(csv.status()).isZero();

            String mixed = "select 1.5::number(3,2) a, true a, array_construct('x') b, 'nan'::float c";
            assertThat(TestProcesses.firn("sql", "--data", data, "--format", "json", "-q", mixed)
                            .output())
                    .isEqualTo("[\n  {\"A\":1.50,\"A_2\":true,\"B\":[\"x\"],\"C\":\"NaN\"}\n]\n");

            Ending second = TestProcesses.firn("server", "--data", data, "--port", "0");
            assertThat(second.status()).isEqualTo(1);
            assertThat(second.errors()).contains("Another Firn node is using " + data);
        }
    }
}
