package dev.firn.gateway.forward;

import java.net.URI;
import java.util.Map;
import javax.net.ssl.SSLContext;

/** The cluster's nodes, as a gateway sees them. */
public interface Peers {
    /** Hex digits that stand for this run of this node. Its tokens begin with them. */
    String selfId();

    /** Where each member takes forwarded requests, by its id. */
    Map<String, URI> members();

    /** Presents the cluster's certificate, and trusts no other. */
    SSLContext tls();
}
