package dev.firn.gateway.forward;

import java.net.URI;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** The cluster's nodes, as a gateway sees them. */
public interface Peers {
    /** Hex digits that stand for this run of this node. Its tokens begin with them. */
    String selfId();

    /** Where that node takes forwarded requests. Empty once it is no longer a member. */
    Optional<URI> find(String nodeId);

    /** Presents the cluster's certificate, and trusts no other. */
    SSLContext tls();
}
