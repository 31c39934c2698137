package dev.firn.ops.loadtest;

import dev.firn.ops.node.NodeProcess;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * The nodes under test.
 *
 * @param pids their processes, if the test started them; otherwise none
 */
record Target(List<URI> urls, String password, List<Long> pids) {
    /** Sessions go to the nodes in turn. */
    Connection connect(int session) throws SQLException {
        return NodeProcess.connect(urls.get(session % urls.size()), password);
    }

    @Override
    public String toString() {
        return urls.toString();
    }
}
