package dev.firn.warehouse.node;

import dev.firn.columnar.stats.Bounds;
import dev.firn.engine.pipeline.RuntimeFilter.OnColumn;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.scan.TableScan;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan.Exchange;
import dev.firn.sql.plan.Plan.Route;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.Zones;
import dev.firn.warehouse.fragment.Job;
import dev.firn.warehouse.fragment.Team;
import dev.firn.warehouse.share.OwnZones;
import dev.firn.warehouse.share.PartitionQueue;
import dev.firn.warehouse.share.QueuedScan;
import dev.firn.warehouse.share.Rendezvous;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** Which rows of each table one node of a team reads: those in its zones, or else those of the partitions in its queue. */
final class ScanShares {
    private final Job job;
    private final Team team;
    private final int self;
    private final Share share;
    private final Wire wire;
    private final IdentityHashMap<Scan, Integer> scanNumbers = new IdentityHashMap<>();
    private final IdentityHashMap<Scan, Exchange> inZones = new IdentityHashMap<>();

    ScanShares(Job job, int self, Share share, Wire wire) {
        this.job = job;
        this.team = job.team();
        this.self = self;
        this.share = share;
        this.wire = wire;
    }

    /** Comes before the node listens, since others may then ask for its partitions. */
    void fillQueues() {
        if (team.workerCount() == 1) {
            return;
        }
        Plans.forEach(job.fragment().plan(), operator -> {
            if (operator instanceof Exchange exchange && exchange.route() == Route.IN_ZONES) {
                inZones.put((Scan) exchange.input(), exchange);
            }
        });
        Rendezvous workers = new Rendezvous(team.workerNodes());
        List<PartitionQueue> queues = new ArrayList<>();
        for (Scan scan : Plans.scans(job.fragment().plan())) {
            int[] owners = job.partitionsOf(scan.source()).stream()
                    .mapToInt(partition -> team.lead() + workers.nodeOf(partition.base().key()))
                    .toArray();
            scanNumbers.put(scan, queues.size());
            queues.add(new PartitionQueue(owners, self, team.nodes().size()));
        }
        share.queues = queues;
    }

    /** {@code whole} opens the scan of all partitions under some filters. */
    Source open(Scan scan, List<OnColumn> filters, Function<List<OnColumn>, TableScan> whole) {
        Exchange zoned = inZones.get(scan);
        if (zoned != null) {
            return openInZones(zoned, filters, whole);
        }
        Integer number = scanNumbers.get(scan);
        return number == null
                ? whole.apply(filters).fromTheEndIfWanted()
                : new QueuedScan(whole.apply(filters), share.queues.get(number), victim -> steal(victim, number));
    }

    private Source openInZones(Exchange exchange, List<OnColumn> filters, Function<List<OnColumn>, TableScan> whole) {
        OwnZones own = new OwnZones(Objects.requireNonNull(exchange.zones()), self - team.lead());
        Column key = exchange.keys().getFirst().column();
        List<Bounds> keys = Objects.requireNonNull(job.zoneKeys().get(exchange.id()));
        TableScan scan = whole.apply(Stream.concat(Stream.of(new OnColumn(key, own)), filters.stream()).toList());
        // Of the workers that read a partition, one counts it.
        scan.countOnly(partition -> own.zones().workerAt(Zones.position(keys.get(partition).min())) == own.worker());
        PartitionQueue queue = PartitionQueue.fixed(keys.size(), partition -> own.mightMatch(keys.get(partition)));
        return own.keep(new QueuedScan(scan, queue, _ -> List.of()), exchange.output(), key);
    }

    /** Partitions whose answer is lost are read by nobody, so a missing answer fails the attempt. */
    private List<Integer> steal(int victim, int scan) {
        share.context.await(share.everyoneListens);
        CompletableFuture<ComputeProtocol.Stolen> answer =
                wire.ask(team.nodes().get(victim), replyTo -> new ComputeProtocol.Steal(team.query(), scan, replyTo));
        return share.context.await(answer).partitions();
    }
}
