package dev.firn.services.show;

import dev.firn.metadata.shared.WarehouseRuns.Run;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.cluster.Member;
import dev.firn.services.cluster.PeerProtocol.Load;
import dev.firn.services.cluster.PeerProtocol.NodeStatus;
import dev.firn.services.cluster.Peers;
import dev.firn.services.compute.NodeChoice;
import dev.firn.services.compute.WarehouseSettings;
import dev.firn.services.result.Report;
import dev.firn.services.statement.Node;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** SHOW WAREHOUSES and SHOW NODES. */
final class ClusterListings {
    private ClusterListings() {}

    static Outcome warehouses(Selection selection) {
        Node node = selection.context().node();
        List<WarehouseSettings> all = WarehouseSettings.all(selection.catalog());
        List<Member> members = node.peers().members();
        Map<Long, Run> runs = node.warehouses().refresh();
        Collection<NodeStatus> statuses = node.peers().statuses().values();
        BiFunction<WarehouseSettings, ToIntFunction<Load>, Integer> count = (warehouse, part) -> statuses.stream()
                .map(status -> status.warehouses().getOrDefault(warehouse.id(), new Load(0, 0)))
                .mapToInt(part)
                .sum();
        Report<WarehouseSettings> report = new Report<WarehouseSettings>()
                .text("name", WarehouseSettings::name)
                .text("state", warehouse -> runs.containsKey(warehouse.id()) ? "STARTED" : "SUSPENDED")
                .fixed("type", "STANDARD")
                .text("size", warehouse -> warehouse.size().label())
                .number("min_cluster_count", _ -> 1)
                .number("max_cluster_count", _ -> 1)
                .number("started_clusters", warehouse -> runs.containsKey(warehouse.id()) ? 1 : 0)
                .number("running", warehouse -> count.apply(warehouse, Load::running))
                .number("queued", warehouse -> count.apply(warehouse, Load::queued))
                .text(
                        "is_default",
                        warehouse -> ContainerListings.yesNo(warehouse.name().equals(WarehouseSettings.DEFAULT_NAME)))
                .text(
                        "is_current",
                        warehouse -> ContainerListings.yesNo(warehouse
                                .name()
                                .equals(selection.context().session().warehouse())))
                .number(
                        "auto_suspend",
                        warehouse -> warehouse.autoSuspendSeconds() == 0 ? null : warehouse.autoSuspendSeconds())
                .text("auto_resume", warehouse -> Boolean.toString(warehouse.autoResumes()))
                .time("created_on", warehouse -> warehouse.object().creation().time())
                .time(
                        "resumed_on",
                        warehouse -> Optional.ofNullable(runs.get(warehouse.id()))
                                .map(Run::resumed)
                                .orElse(null))
                .text("owner", warehouse -> selection.owner(warehouse.object()))
                .text("comment", warehouse -> Selection.comment(warehouse.object()))
                .number("max_concurrency_level", WarehouseSettings::concurrency)
                .text(
                        "nodes",
                        warehouse -> NodeChoice.of(warehouse, all, members).stream()
                                .map(Member::name)
                                .sorted()
                                .collect(Collectors.joining(", ")))
                .text("reserved_nodes", warehouse -> String.join(", ", warehouse.reservedNodes()));
        return selection.outcome(
                report,
                all.stream()
                        .filter(warehouse -> selection.context().rights().sees(warehouse.object()))
                        .toList(),
                WarehouseSettings::name);
    }

    /** What a node has not told in time is NULL. */
    static Outcome nodes(Selection selection) {
        selection.context().rights().requireOnAccount(Privilege.MONITOR);
        Peers peers = selection.context().node().peers();
        List<WarehouseSettings> all = WarehouseSettings.all(selection.catalog());
        List<Member> members = peers.members();
        Map<Member, NodeStatus> statuses = peers.statuses();
        Function<Member, Optional<NodeStatus>> status = member -> Optional.ofNullable(statuses.get(member));
        Report<Member> report = new Report<Member>()
                .text("name", Member::name)
                .text("address", member -> Member.hostAndPort(member.address()))
                .text("state", Member::state)
                .text("is_current", member -> ContainerListings.yesNo(peers.isSelf(member)))
                .time(
                        "started_on",
                        member -> status.apply(member).map(NodeStatus::started).orElse(null))
                .text(
                        "warehouses",
                        member -> all.stream()
                                .filter(warehouse ->
                                        NodeChoice.of(warehouse, all, members).contains(member))
                                .map(WarehouseSettings::name)
                                .collect(Collectors.joining(", ")))
                .text(
                        "reserved_for",
                        member -> NodeChoice.holder(member.name(), all)
                                .map(WarehouseSettings::name)
                                .orElse(null))
                .number(
                        "shards",
                        member -> status.apply(member).map(NodeStatus::shards).orElse(null))
                .number(
                        "table_actors",
                        member -> status.apply(member)
                                .map(NodeStatus::tableActors)
                                .orElse(null))
                .number(
                        "running",
                        member -> status.apply(member)
                                .map(NodeStatus::runningStatements)
                                .orElse(null))
                .number(
                        "cache_bytes",
                        member ->
                                status.apply(member).map(NodeStatus::cacheBytes).orElse(null))
                .number(
                        "query_memory_bytes",
                        member -> status.apply(member)
                                .map(NodeStatus::queryMemoryBytes)
                                .orElse(null));
        return selection.outcome(report, members, Member::name);
    }
}
