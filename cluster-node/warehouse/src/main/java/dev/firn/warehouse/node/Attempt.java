package dev.firn.warehouse.node;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Workers;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.fragment.Job;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.fragment.Report;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/** One try at running a job on its team, led from the session's node. The first failure stops every share. */
public final class Attempt {
    private final Wire wire;
    private final ActorRef<ComputeProtocol.Request> ownNode;
    private final Workers workers;
    private final FragmentRunner runner;
    private final Job job;
    private final Share own;
    private final UUID query;
    private final List<Address> others;
    private final AtomicInteger notListening;
    private final Set<Address> lost = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Report.@Nullable Failure> failure = new AtomicReference<>();

    Attempt(Wire wire, ActorRef<ComputeProtocol.Request> ownNode, Workers workers, FragmentRunner runner, Job job) {
        this.runner = runner;
        this.wire = wire;
        this.ownNode = ownNode;
        this.workers = workers;
        this.job = job;
        own = new Share(new QueryContext(workers, job.fragment().forcesSpilling()));
        query = job.team().query();
        others = job.team().nodes().subList(1, job.team().nodes().size());
        notListening = new AtomicInteger(job.team().nodes().size());
    }

    /** Runs this node's share, waits until every other has stopped or is lost, and gives their reports in the team's order. */
    @SuppressWarnings("FutureReturnValueIgnored") // A share that fails before it listens says so in its report.
    public List<Report> run(Channel channel) {
        byte[] bytes = others.isEmpty() ? new byte[0] : wire.write(job);
        ownNode.tell(new ComputeProtocol.RunsHere(query, own));
        List<CompletableFuture<Report>> reports =
                new ArrayList<>(List.of(own.report.thenApply(report -> heedEarly(report, wire.self()))));
        for (Address node : others) {
            reports.add(CompletableFuture.supplyAsync(() -> heedEarly(follow(node, bytes), node), workers.threads()));
        }
        own.listening.thenRun(this::oneMoreListens);
        runner.run(own, job, channel);
        List<Report> ended = new ArrayList<>();
        for (CompletableFuture<Report> report : reports) {
            ended.add(heed(report.join(), job.team().nodes().get(ended.size())));
        }
        ownNode.tell(new ComputeProtocol.Forget(query));
        return ended;
    }

    /** Gives whether that was the first failure. */
    public boolean cancel(FirnException reason) {
        boolean first = failure.compareAndSet(null, Report.Failure.of(reason));
        if (first) {
            own.cancel(reason);
            others.forEach(
                    node -> wire.actorOn(node).tell(new ComputeProtocol.Cancel(query, Report.Failure.of(reason))));
        }
        return first;
    }

    public Report.@Nullable Failure failure() {
        return failure.get();
    }

    /** The nodes that another attempt should do without. */
    public Set<Address> lost() {
        return lost;
    }

    /** A load names the first fault in its files, so one that a node finds waits for the nodes with earlier files. */
    private Report heedEarly(Report report, Address node) {
        boolean waits = job.fragment().output() instanceof Output.Load
                && report.failure() != null
                && report.failure().code() != ErrorCode.NODE_LOST;
        return waits ? report : heed(report, node);
    }

    private Report heed(Report report, Address node) {
        Report.Failure reported = report.failure();
        if (reported != null
                && cancel(reported.error())
                && reported.code() == ErrorCode.NODE_LOST
                && !node.equals(wire.self())) {
            lost.add(node);
        }
        return report;
    }

    private void oneMoreListens() {
        if (notListening.decrementAndGet() == 0) {
            own.everyoneListens.complete(null);
            others.forEach(node -> wire.actorOn(node).tell(new ComputeProtocol.Go(query)));
        }
    }

    private Report follow(Address node, byte[] jobBytes) {
        ActorRef<ComputeProtocol.Request> actor = wire.actorOn(node);
        for (int page = 0; page < ComputeProtocol.pageCount(jobBytes); page++) {
            actor.tell(new ComputeProtocol.JobPage(
                    query,
                    ComputeProtocol.page(jobBytes, page),
                    jobBytes.length,
                    job.fragment().forcesSpilling()));
        }
        try {
            return collect(node, actor);
        } catch (RuntimeException | Error e) {
            lost.add(node);
            return Report.failed(
                    Failures.forUser(e instanceof CompletionException && e.getCause() != null ? e.getCause() : e));
        }
    }

    private Report collect(Address node, ActorRef<ComputeProtocol.Request> actor) {
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        int next = ComputeProtocol.LISTENING;
        while (true) {
            // The earlier word may have come before the job did, or been lost.
            Report.Failure reason = failure.get();
            if (reason != null) {
                actor.tell(new ComputeProtocol.Cancel(query, reason));
            }
            int page = next;
            switch (wire.<ComputeProtocol.Progress>ask(node, replyTo -> new ComputeProtocol.Poll(query, page, replyTo))
                    .join()) {
                case ComputeProtocol.Unknown _ -> throw Wire.lost(node);
                case ComputeProtocol.NotYet _ -> {
                    if (own.everyoneListens.isDone()) {
                        actor.tell(new ComputeProtocol.Go(query));
                    }
                }
                case ComputeProtocol.Listening _ -> {
                    oneMoreListens();
                    next++;
                }
                case ComputeProtocol.ReportPage(Bytes bytes, boolean last) -> {
                    report.write(bytes.array(), bytes.offset(), bytes.length());
                    if (last) {
                        actor.tell(new ComputeProtocol.Forget(query));
                        return wire.read(report.toByteArray(), Report.class);
                    }
                    next++;
                }
            }
        }
    }
}
