package dev.firn.warehouse.fragment;

import dev.firn.columnar.value.Bytes;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.pekko.actor.Address;

/**
 * The nodes that run one attempt at a query, known by their positions. The session's node is first. The workers are the
 * nodes from {@code lead} on, so the session's node is one unless it is outside the warehouse.
 *
 * @param key seals the batches that they exchange
 */
public record Team(UUID query, List<Address> nodes, int lead, Bytes key) {
    public static final int SESSION = 0;

    public int workerCount() {
        return nodes.size() - lead;
    }

    public List<Address> workerNodes() {
        return nodes.subList(lead, nodes.size());
    }

    public List<Integer> workers() {
        return IntStream.range(lead, nodes.size()).boxed().toList();
    }

    /** A node takes batches on the UDP port with the number of its cluster port. */
    public static InetSocketAddress endpoint(Address node) {
        return new InetSocketAddress(
                node.getHost().orElseThrow(), node.getPort().orElseThrow());
    }

    @Override
    public String toString() {
        return "Team[" + query + ", " + nodes + "]";
    }
}
