package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.metadata.store.JdbcStore;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** For a long run, set the system properties simulation.seeds, simulation.firstSeed and simulation.steps. */
class SimulationTest {
    private static final int STEPS = Integer.getInteger("simulation.steps", 300);
    private static final int SEEDS_TO_FIND_A_FAULT = 10;

    private final Path folder;

    SimulationTest(@TempDir Path folder) {
        this.folder = folder;
    }

    static LongStream seeds() {
        long first = Long.getLong("simulation.firstSeed", 1);
        return LongStream.range(first, first + Integer.getInteger("simulation.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomHistoriesUnderFaultsAgreeWithTheModel(long seed) {
        try (JdbcStore store = JdbcStore.sqlite(folder.resolve("metadata.db"))) {
            new Simulation(store, seed).run(STEPS);
        }
    }

    /** Each trigger makes the store drop or spoil one kind of write, as a bug in the code that makes it would. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                // A commit's id is forgotten, so a repeated call commits again.
                "AFTER INSERT ON commits BEGIN UPDATE commits SET id = -commit_number WHERE id = NEW.id AND commit_number > 0; END",
                // The earliest readable commit is not advanced before retention is raised.
                "BEFORE INSERT ON table_horizons WHEN NEW.earliest_commit > NEW.earliest_whole BEGIN SELECT RAISE(IGNORE); END",
                // A change of retention leaves the due times of history as they were.
                "BEFORE UPDATE ON table_partitions WHEN OLD.removed_at IS NOT NULL BEGIN SELECT RAISE(IGNORE); END",
                // UNDROP leaves the table's files due for purge.
                "BEFORE UPDATE ON table_partitions WHEN NEW.needed_until = NEW.removed BEGIN SELECT RAISE(IGNORE); END",
                // Purge does not wait for a running query.
                "AFTER UPDATE OF expires_at ON leases BEGIN UPDATE leases SET oldest_snapshot = 1000000; END",
                // Purge skips Fail-safe.
                "AFTER INSERT ON past_needs BEGIN UPDATE past_needs SET failsafe = 0; END",
                // A lock is granted while another transaction holds it.
                "BEFORE INSERT ON table_locks BEGIN DELETE FROM table_locks WHERE table_id = NEW.table_id; END",
                // Other nodes do not learn that a table has changed.
                "AFTER INSERT ON commit_statements BEGIN UPDATE commit_statements SET table_id = 0 WHERE bytes_written > 0; END"
            })
    void aPlantedFaultIsCaught(String trigger) {
        assertThatThrownBy(() -> {
                    for (int seed = 1; seed <= SEEDS_TO_FIND_A_FAULT; seed++) {
                        try (JdbcStore store = JdbcStore.sqlite(folder.resolve(seed + ".db"))) {
                            store.write(sql -> sql.update("CREATE TRIGGER planted " + trigger));
                            new Simulation(store, seed).run(STEPS);
                        }
                    }
                })
                .isInstanceOf(AssertionError.class);
    }
}
