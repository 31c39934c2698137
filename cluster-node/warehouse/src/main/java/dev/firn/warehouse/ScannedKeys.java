package dev.firn.warehouse;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.stats.Bounds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Exchange;
import dev.firn.sql.plan.Plan.Route;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.Zones;
import dev.firn.sql.rewrite.distribute.KeyOrders;
import dev.firn.warehouse.fragment.Placement;
import dev.firn.warehouse.fragment.Team;
import dev.firn.warehouse.share.Rendezvous;
import dev.firn.warehouse.share.Zoning;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How the keys of one job's scans lie in their partitions. */
final class ScannedKeys implements KeyOrders {
    private record Key(List<Bounds> bounds, Optional<Zones> zones) {}

    private final Map<Integer, List<PartitionVersion>> partitions;
    private final Placement.PartitionBounds metadata;
    private final Team team;
    private final IdentityHashMap<Scan, Map<Integer, Key>> known = new IdentityHashMap<>();

    ScannedKeys(Map<Integer, List<PartitionVersion>> partitions, Placement.PartitionBounds metadata, Team team) {
        this.partitions = partitions;
        this.metadata = metadata;
        this.team = team;
    }

    @Override
    public Optional<Zones> zones(Scan scan, int field) {
        return partitions.getOrDefault(scan.source(), List.of()).size() < 2
                ? Optional.empty()
                : key(scan, field).zones();
    }

    /** What {@code Job.zoneKeys} holds. */
    Map<Integer, List<Bounds>> readInZonesBy(Plan plan) {
        Map<Integer, List<Bounds>> byExchange = new HashMap<>();
        Plans.forEach(plan, operator -> {
            if (operator instanceof Exchange exchange && exchange.route() == Route.IN_ZONES) {
                Scan scan = (Scan) exchange.input();
                int field = scan.fieldOf(exchange.keys().getFirst().column());
                byExchange.put(exchange.id(), key(scan, field).bounds());
            }
        });
        return byExchange;
    }

    private Key key(Scan scan, int field) {
        return known.computeIfAbsent(scan, _ -> new HashMap<>()).computeIfAbsent(field, _ -> {
            Map<String, Bounds> byFile = metadata.of(scan, field);
            List<PartitionVersion> read = partitions.getOrDefault(scan.source(), List.of());
            List<Bounds> bounds = read.stream()
                    .map(partition -> byFile.getOrDefault(partition.base().key(), Bounds.UNKNOWN))
                    .toList();
            return new Key(bounds, Zoning.of(read, bounds, new Rendezvous(team.workerNodes()), team.workerCount()));
        });
    }
}
