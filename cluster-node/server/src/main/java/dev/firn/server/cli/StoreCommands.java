package dev.firn.server.cli;

import dev.firn.metadata.backup.Backup;
import dev.firn.metadata.backup.Verification;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Stores;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Commands that work on the two stores directly, whether or not nodes are running on them. */
final class StoreCommands {
    private StoreCommands() {}

    /** They find the stores as a node does, so a node's config file serves them too. */
    @Command(defaultValueProvider = SettingSources.class, mixinStandardHelpOptions = true, sortOptions = false)
    abstract static class OnStores implements Callable<Integer> {
        @Spec
        private @Nullable CommandSpec spec;

        @Mixin
        private NodeOptions options = new NodeOptions();

        DataFolder folder() {
            return new DataFolder(options.data);
        }

        Stores stores() throws IOException {
            return options.stores(Objects.requireNonNull(spec), folder());
        }

        /** Opening an SQLite file would make it. */
        Stores existingStores() throws IOException {
            Stores stores = stores();
            if (!stores.metadata().contains(":/") && !Files.isRegularFile(Path.of(stores.metadata()))) {
                throw new IOException(
                        "There is no metadata store at " + stores.metadata() + ". Name it with --data or --metadata.");
            }
            return stores;
        }

        @Nullable
        String secret(String setting) throws IOException {
            return SettingSources.find(Objects.requireNonNull(spec), setting);
        }

        PrintWriter out() {
            return Objects.requireNonNull(spec).commandLine().getOut();
        }
    }

    /** Keeps the settings that only a running node uses out of the help. */
    static final class StoreOptionsOnly implements IModelTransformer {
        private static final Set<String> SHOWN = Set.of(
                "--help",
                "--to",
                "--from",
                "--config",
                "--data",
                "--metadata",
                "--storage",
                "--s3-endpoint",
                "--s3-region");

        @Override
        public CommandSpec transform(CommandSpec command) {
            for (OptionSpec option : List.copyOf(command.options())) {
                if (!SHOWN.contains(option.longestName())) {
                    command.remove(option)
                            .addOption(option.toBuilder().hidden(true).build());
                }
            }
            return command;
        }
    }

    @Command(
            name = "verify",
            description = "Check every file against the metadata, and the storage accounting.",
            modelTransformer = StoreOptionsOnly.class)
    static final class Verify extends OnStores {
        @Override
        public Integer call() throws IOException {
            Stores stores = existingStores();
            try (JdbcStore metadata = stores.openMetadata()) {
                Verification found = Verification.run(metadata, stores.openObjects(), Clock.systemUTC());
                out().printf(
                                Locale.ROOT,
                                "Checked %,d files at commit %d: %,d bytes billed, %,d due for purge, %,d uncommitted.%n",
                                found.files(),
                                found.commit(),
                                found.billedBytes(),
                                found.dueBytes(),
                                found.uncommittedBytes());
                found.problems().forEach(out()::println);
                out().println(
                                found.problems().isEmpty()
                                        ? "No problems found."
                                        : "Problems found: " + found.problems().size() + ".");
                return found.problems().isEmpty() ? 0 : 1;
            }
        }
    }

    @Command(
            name = "backup",
            description = "Copy all data, with its history, to a folder. Later runs copy only what is new.",
            modelTransformer = StoreOptionsOnly.class)
    static final class TakeBackup extends OnStores {
        @Option(
                names = "--to",
                required = true,
                paramLabel = "DIR",
                description = "An empty folder, or an earlier backup.")
        private Path target = Path.of("");

        @Override
        public Integer call() throws IOException {
            Stores stores = existingStores();
            try (JdbcStore metadata = stores.openMetadata()) {
                Backup.Summary done = new Backup(target).take(metadata, stores.openObjects(), Clock.systemUTC());
                copyPassword(folder(), new DataFolder(target));
                out().printf(
                                Locale.ROOT,
                                "Backed up commit %d to %s: %,d files, of which %,d (%,d bytes) were copied.%n",
                                done.commit(),
                                target,
                                done.files(),
                                done.copiedFiles(),
                                done.copiedBytes());
                return 0;
            }
        }
    }

    @Command(
            name = "restore",
            description = "Fill an empty data folder, or empty stores, from a backup.",
            modelTransformer = StoreOptionsOnly.class)
    static final class Restore extends OnStores {
        @Option(names = "--from", required = true, paramLabel = "DIR", description = "The backup's folder.")
        private Path source = Path.of("");

        @Override
        public Integer call() throws IOException {
            Backup backup = new Backup(source);
            backup.requireComplete();
            Stores stores = stores();
            try (var _ = folder().lock();
                    JdbcStore metadata = stores.openMetadata()) {
                Backup.Summary done = backup.restore(metadata, stores.openObjects());
                copyPassword(new DataFolder(source), folder());
                out().printf(
                                Locale.ROOT,
                                "Restored commit %d: %,d files, %,d bytes.%n",
                                done.commit(),
                                done.copiedFiles(),
                                done.copiedBytes());
                out().println("Maintenance is paused, so that no history ages away before you have looked.");
                out().println("To resume it: ALTER ACCOUNT SET PAUSE_MAINTENANCE = FALSE");
                return 0;
            }
        }
    }

    /** A generated password is written nowhere else, so without it nobody could log in to the restored system. */
    private static void copyPassword(DataFolder from, DataFolder to) throws IOException {
        if (Files.exists(from.adminPasswordFile())) {
            Files.copy(
                    from.adminPasswordFile(),
                    to.adminPasswordFile(),
                    StandardCopyOption.REPLACE_EXISTING,
                    StandardCopyOption.COPY_ATTRIBUTES);
        }
    }
}
