package dev.firn.columnar.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest {
    @Test
    void worksInAFolderThatIsNotThereYet(@TempDir Path folder) {
        storesReplacesListsAndDeletes(new FolderStore(folder.resolve("not/there/yet")));
    }

    static void storesReplacesListsAndDeletes(ObjectStore store) {
        assertThat(store.list("")).isEmpty();
        store.put("data/1/a", List.of(new byte[] {9}));
        store.put("data/1/a", List.of(new byte[] {1, 2}, new byte[0], new byte[] {3}));
        store.put("data/12/b", List.of());

        assertThat(store.read("data/1/a", 1, 2)).containsExactly(2, 3);
        assertThat(store.list("data/1/")).containsExactly(new StoredFile("data/1/a", 3));
        assertThat(store.list("data/1")).hasSize(2);

        store.delete("data/1/a");
        store.delete("data/1/a");
        assertThat(store.get("data/1/a")).isEmpty();
    }

    @Test
    void aMissingOrShortFileIsAnErrorThatNamesIt(@TempDir Path folder) {
        namesAMissingOrShortFile(new FolderStore(folder));
    }

    static void namesAMissingOrShortFile(ObjectStore store) {
        store.put("short", List.of(new byte[3]));
        assertThatThrownBy(() -> store.read("short", 2, 2)).hasMessage("File 'short' is damaged: it ends too soon.");
        assertThatThrownBy(() -> store.read("short", 9, 2)).hasMessage("File 'short' is damaged: it ends too soon.");
        assertThatThrownBy(() -> store.read("gone", 0, 1)).hasMessage("File 'gone' is missing from the object store.");
    }

    @Test
    void aKeyCannotLeaveTheFolder(@TempDir Path folder) {
        ObjectStore store = new FolderStore(folder.resolve("store"));
        assertThatThrownBy(() -> store.put("../outside", List.of())).hasMessageContaining("not a key within");
    }
}
