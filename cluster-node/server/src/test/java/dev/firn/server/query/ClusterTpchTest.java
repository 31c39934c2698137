package dev.firn.server.query;

import dev.firn.server.support.TestCluster;
import java.sql.SQLException;

/** The same answers from three nodes. */
class ClusterTpchTest extends TpchTest {
    ClusterTpchTest() throws SQLException {
        super(TestCluster.shared().connect(1));
    }
}
