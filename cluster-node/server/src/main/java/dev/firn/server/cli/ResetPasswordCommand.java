package dev.firn.server.cli;

import dev.firn.columnar.store.ObjectStore;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.lease.Arbiter;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.server.cluster.ClusterMember;
import dev.firn.server.node.Stores;
import dev.firn.services.security.Users;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import picocli.CommandLine.Command;

/** The way back in for an operator who can reach the stores. */
@Command(
        name = "reset-password",
        description = "Give ADMIN the password in FIRN_ADMIN_PASSWORD, or else a random one.",
        modelTransformer = StoreCommands.StoreOptionsOnly.class)
final class ResetPasswordCommand extends StoreCommands.OnStores {
    private static final String NODE_NAME = "reset-password";

    @Override
    public Integer call() throws IOException {
        Stores stores = existingStores();
        Clock clock = Clock.systemUTC();
        String given = secret(SettingSources.ADMIN_PASSWORD);
        if (given != null && given.isEmpty()) {
            throw new IOException("FIRN_ADMIN_PASSWORD is empty.");
        }
        try (JdbcStore store = stores.openMetadata();
                ObjectStore objects = stores.openObjects();
                ClusterMember member = ClusterMember.alone(NODE_NAME, new Arbiter(store, clock));
                Metadata metadata = Metadata.start(member.system(), store, objects, clock, NODE_NAME)) {
            Files.createDirectories(folder().root());
            new Users(metadata, clock).resetAdmin(given != null ? given : folder().generateAdminPassword());
        }
        if (given != null) {
            Files.deleteIfExists(folder().adminPasswordFile());
        }
        out().println("ADMIN has a new password" + (given == null ? ", in " + folder().adminPasswordFile() : "") + ".");
        return 0;
    }
}
