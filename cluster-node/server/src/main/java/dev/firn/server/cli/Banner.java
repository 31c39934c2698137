package dev.firn.server.cli;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.shell.Connections;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;

/** What a node or a cluster says once it is ready. Scripts wait for the first line. */
final class Banner {
    private Banner() {}

    static void print(List<URI> nodes, DataFolder folder) throws IOException {
        String password = folder.adminPassword().isPresent()
                ? "in " + folder.adminPasswordFile()
                : "that " + NodeConfig.ADMIN_PASSWORD_VARIABLE + " held at the first start";
        System.out.println(
                "Firn is ready at " + nodes.stream().map(URI::toString).collect(Collectors.joining(" ")));
        System.out.println("  Data   " + folder.root());
        System.out.println("  Login  ADMIN, with the password " + password);
        System.out.println("  Web    " + nodes.getFirst() + "/");
        System.out.println("  Shell  firn sql --data " + folder.root());
        System.out.println("  JDBC   " + Connections.jdbcUrl(nodes.getFirst()));
    }
}
