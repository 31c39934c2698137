package dev.firn.server.cluster;

import dev.firn.gateway.forward.Peers;
import java.net.URI;
import java.util.Optional;
import java.util.stream.StreamSupport;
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
    public Optional<URI> find(String nodeId) {
        return StreamSupport.stream(cluster.state().getMembers().spliterator(), false)
                .filter(member ->
                        Long.toHexString(member.uniqueAddress().longUid()).equals(nodeId))
                .map(Member::address)
                .map(address -> URI.create("https://" + address.getHost().orElseThrow() + ":"
                        + Peering.forwardingPort(address.getPort().orElseThrow())))
                .findFirst();
    }
}
