package dev.firn.services.compute;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.firn.services.cluster.Member;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Which nodes a warehouse runs on. Every node works it out alike from the members and the catalog. */
public final class NodeChoice {
    private NodeChoice() {}

    /**
     * Its reserved nodes if any is up, and otherwise nodes that nobody has reserved, as many as its size allows. Ranking
     * them by a hash spreads warehouses over the cluster, and moves few when a node comes or goes.
     */
    public static List<Member> of(WarehouseSettings warehouse, List<WarehouseSettings> all, List<Member> members) {
        List<Member> up = members.stream().filter(Member::isUp).toList();
        List<String> own = warehouse.reservedNodes();
        List<Member> usable =
                up.stream().filter(member -> own.contains(member.name())).toList();
        if (usable.isEmpty()) {
            usable = up.stream()
                    .filter(member -> holder(member.name(), all).isEmpty())
                    .toList();
        }
        return usable.stream()
                .sorted(Comparator.comparingLong(
                        member -> Hashing.xxh3_64(warehouse.id()).hashCharsToLong(member.name())))
                .limit(warehouse.size().nodes())
                .toList();
    }

    /** The warehouse that a node is reserved for. */
    public static Optional<WarehouseSettings> holder(String node, List<WarehouseSettings> all) {
        return all.stream()
                .filter(warehouse -> warehouse.reservedNodes().contains(node))
                .findFirst();
    }
}
