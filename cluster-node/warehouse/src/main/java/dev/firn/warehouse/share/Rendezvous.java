package dev.firn.warehouse.share;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Hashes;
import java.util.List;
import org.apache.pekko.actor.Address;

/**
 * Gives a file to the node that scores highest for it. So each node's cache sees the same files again, and a new node
 * takes its equal part from all the others while nothing else moves.
 */
public final class Rendezvous {
    private final long[] seeds;

    public Rendezvous(List<Address> nodes) {
        seeds = nodes.stream().mapToLong(node -> hash(node.hostPort())).toArray();
    }

    /** The position of the key's node. */
    public int nodeOf(String key) {
        long hash = hash(key);
        int best = 0;
        for (int node = 1; node < seeds.length; node++) {
            if (Hashes.combine(hash, seeds[node]) > Hashes.combine(hash, seeds[best])) {
                best = node;
            }
        }
        return best;
    }

    private static long hash(String text) {
        Bytes bytes = Bytes.of(text);
        return Hashes.of(bytes.array(), bytes.offset(), bytes.length());
    }
}
