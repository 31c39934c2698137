package dev.firn.services.cluster;

import org.apache.pekko.actor.Address;

/**
 * A node of the cluster.
 *
 * @param state UP, JOINING, LEAVING, UNREACHABLE or the like
 */
public record Member(String name, Address address, String state) {
    /** Whether new work may go to it. */
    public boolean isUp() {
        return state.equals("UP");
    }

    /** Without the actor system's name, which on a lone node is a secret. */
    public static String hostAndPort(Address address) {
        return address.getHost().orElse("") + ":" + address.getPort().orElse(0);
    }
}
