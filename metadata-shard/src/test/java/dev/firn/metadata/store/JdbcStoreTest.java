package dev.firn.metadata.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcStoreTest {
    private static final String INSERT = "INSERT INTO commits (id) VALUES (?)";

    @Test
    void aFailedWriteLeavesNothingForTheNextCallOnItsConnection(@TempDir Path folder) {
        try (JdbcStore store = JdbcStore.sqlite(folder.resolve("metadata.db"))) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> store.write(sql -> {
                        sql.update(INSERT, 1);
                        sql.insertLater(INSERT, 2);
                        throw new IllegalStateException();
                    }));
            store.write(sql -> {
                sql.insertLater(INSERT, 3);
                return true;
            });
            List<Long> ids = store.read(sql -> sql.list("SELECT id FROM commits", row -> row.getLong(1)));
            assertThat(ids).containsExactly(3L);
        }
    }
}
