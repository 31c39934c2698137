package dev.firn.warehouse.node;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.stats.Bounds;
import dev.firn.engine.pipeline.RuntimeFilter.OnColumn;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.scan.TableScan;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Exchange;
import dev.firn.sql.plan.Plan.Route;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plans;
import dev.firn.warehouse.fragment.Job;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.fragment.Team;
import dev.firn.warehouse.share.OwnZones;
import dev.firn.warehouse.share.PieceQueue;
import dev.firn.warehouse.share.Pieces;
import dev.firn.warehouse.share.QueuedScan;
import dev.firn.warehouse.share.Rendezvous;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/** Which rows of each table one node of a team reads: those in its zones, or else those of the pieces in its queue. */
final class ScanShares {
    private final Job job;
    private final Team team;
    private final int self;
    private final Share share;
    private final Wire wire;
    private final IdentityHashMap<Scan, Integer> scanNumbers = new IdentityHashMap<>();
    private final IdentityHashMap<Scan, Exchange> inZones = new IdentityHashMap<>();
    private final IdentityHashMap<Plan, TableScan> opened = new IdentityHashMap<>();

    ScanShares(Job job, int self, Share share, Wire wire) {
        this.job = job;
        this.team = job.team();
        this.self = self;
        this.share = share;
        this.wire = wire;
    }

    /** Comes before the node listens, since others may then ask for its pieces. */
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
        List<PieceQueue> queues = new ArrayList<>();
        for (Scan scan : Plans.scans(job.fragment().plan())) {
            if (inZones.containsKey(scan)) {
                continue;
            }
            List<PartitionVersion> partitions = job.partitionsOf(scan.source());
            // A change without exchanges counts on each partition's being read by one node.
            Pieces pieces = job.fragment().output() instanceof Output.Change
                    ? Pieces.whole(partitions)
                    : Pieces.enoughFor(team.workerCount(), partitions);
            scanNumbers.put(scan, queues.size());
            queues.add(new PieceQueue(
                    pieces,
                    partitions.stream()
                            .mapToInt(partition -> team.lead()
                                    + workers.nodeOf(partition.base().key()))
                            .toArray(),
                    self,
                    team.nodes().size()));
        }
        share.queues = queues;
    }

    /** {@code whole} opens the scan of all partitions under some filters. */
    Source open(Scan scan, List<OnColumn> filters, Function<List<OnColumn>, TableScan> whole) {
        Integer number = scanNumbers.get(scan);
        Exchange zoned = inZones.get(scan);
        if (number == null && zoned == null) {
            return whole.apply(filters).fromTheEndIfWanted();
        }
        Function<List<OnColumn>, TableScan> noted = all -> opened.compute(scan, (_, _) -> whole.apply(all));
        return number == null
                ? openInZones(Objects.requireNonNull(zoned), filters, noted)
                : new QueuedScan(noted.apply(filters), share.queues.get(number), victim -> steal(victim, number));
    }

    /** Those of which this node has read its share. */
    int[] partitionsScanned(Plan operator) {
        TableScan scan = opened.get(operator);
        return scan == null ? new int[0] : scan.partitionsScanned();
    }

    private Source openInZones(Exchange exchange, List<OnColumn> filters, Function<List<OnColumn>, TableScan> whole) {
        OwnZones own = new OwnZones(Objects.requireNonNull(exchange.zones()), self - team.lead());
        Column key = exchange.keys().getFirst().column();
        List<Bounds> keys = Objects.requireNonNull(job.zoneKeys().get(exchange.id()));
        TableScan scan = whole.apply(Stream.concat(Stream.of(new OnColumn(key, own)), filters.stream())
                .toList());
        Pieces pieces = Pieces.whole(job.partitionsOf(((Scan) exchange.input()).source()));
        PieceQueue queue = new PieceQueue(pieces, partition -> own.mightMatch(keys.get(partition)));
        return own.keep(new QueuedScan(scan, queue, _ -> List.of()), exchange.output(), key);
    }

    /** Pieces whose answer is lost are read by nobody, so a missing answer fails the attempt. */
    private List<Integer> steal(int victim, int scan) {
        share.context.await(share.everyoneListens);
        CompletableFuture<ComputeProtocol.Stolen> answer =
                wire.ask(team.nodes().get(victim), replyTo -> new ComputeProtocol.Steal(team.query(), scan, replyTo));
        return share.context.await(answer).pieces();
    }
}
