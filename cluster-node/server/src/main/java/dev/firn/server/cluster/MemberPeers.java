package dev.firn.server.cluster;

import dev.firn.gateway.forward.Peers;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.Member;

/** The gateway's view of the cluster's members. */
record MemberPeers(Cluster cluster, SSLContext tls) implements Peers {
    @Override
    public String selfId() {
        return Long.toHexString(cluster.selfUniqueAddress().longUid());
    }

    @Override
    public Map<String, URI> members() {
        Map<String, URI> members = new HashMap<>();
        for (Member member : cluster.state().getMembers()) {
            String host = member.address().getHost().orElseThrow();
            int port = Peering.forwardingPort(member.address().getPort().orElseThrow());
            members.put(Long.toHexString(member.uniqueAddress().longUid()), URI.create("https://" + host + ":" + port));
        }
        return members;
    }
}
