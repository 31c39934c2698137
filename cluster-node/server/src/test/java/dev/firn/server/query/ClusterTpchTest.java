package dev.firn.server.query;

import dev.firn.server.support.TestCluster;
import java.sql.Connection;
import java.sql.SQLException;

/** The same answers from three nodes. */
class ClusterTpchTest extends TpchTest {
    @Override
    Connection connect() throws SQLException {
        return TestCluster.shared().connect(1);
    }
}
