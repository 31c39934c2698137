package dev.firn.warehouse.node;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Workers;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.fragment.Job;
import dev.firn.warehouse.fragment.Report;
import dev.firn.warehouse.node.ComputeProtocol.Cancel;
import dev.firn.warehouse.node.ComputeProtocol.Forget;
import dev.firn.warehouse.node.ComputeProtocol.Go;
import dev.firn.warehouse.node.ComputeProtocol.JobPage;
import dev.firn.warehouse.node.ComputeProtocol.Poll;
import dev.firn.warehouse.node.ComputeProtocol.Progress;
import dev.firn.warehouse.node.ComputeProtocol.Request;
import dev.firn.warehouse.node.ComputeProtocol.RunsHere;
import dev.firn.warehouse.node.ComputeProtocol.Steal;
import dev.firn.warehouse.node.ComputeProtocol.Tick;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** The actor that starts and cancels a node's shares of queries. They run on worker threads, so it never waits. */
final class ComputeNode {
    private static final Duration TICK = Duration.ofSeconds(1);
    /** A share whose session's node has not polled for this many ticks is given up. */
    private static final int SILENT_TICKS = 15;

    private final Workers workers;
    private final FragmentRunner runner;
    private final Wire wire;
    private final Map<UUID, Share> shares = new HashMap<>();
    private final Map<UUID, Remote> remotes = new HashMap<>();

    /** A query of another node's session. */
    private static final class Remote {
        private final ByteArrayOutputStream job = new ByteArrayOutputStream();
        private final CompletableFuture<byte[]> report = new CompletableFuture<>();
        private int silentTicks;
    }

    private ComputeNode(Workers workers, FragmentRunner runner, Wire wire) {
        this.workers = workers;
        this.runner = runner;
        this.wire = wire;
    }

    static Behavior<Request> create(Workers workers, FragmentRunner runner, Wire wire) {
        return Behaviors.withTimers(timers -> {
            timers.startTimerWithFixedDelay(new Tick(), TICK);
            ComputeNode node = new ComputeNode(workers, runner, wire);
            return Behaviors.receive(Request.class)
                    .onAnyMessage(node::receive)
                    .onSignal(PostStop.class, _ -> node.cancelAll())
                    .build();
        });
    }

    private Behavior<Request> receive(Request request) {
        switch (request) {
            case RunsHere(UUID query, Share share) -> shares.put(query, share);
            case JobPage page -> add(page);
            case Poll poll -> answer(poll);
            case Go(UUID query) -> withShare(query, share -> share.everyoneListens.complete(null));
            case Cancel(UUID query, Report.Failure reason) -> withShare(query, share -> share.cancel(reason.error()));
            case Steal steal -> {
                Share share = shares.get(steal.query());
                steal.replyTo()
                        .tell(new ComputeProtocol.Stolen(share == null ? List.of() : share.yieldSome(steal.scan())));
            }
            case Forget(UUID query) -> {
                shares.remove(query);
                remotes.remove(query);
            }
            case Tick _ -> tick();
        }
        return Behaviors.same();
    }

    private void withShare(UUID query, Consumer<Share> action) {
        Share share = shares.get(query);
        if (share != null) {
            action.accept(share);
        }
    }

    private void add(JobPage page) {
        Remote remote = remotes.computeIfAbsent(page.query(), _ -> new Remote());
        remote.job.write(
                page.bytes().array(), page.bytes().offset(), page.bytes().length());
        if (remote.job.size() == page.totalBytes()) {
            Share share = new Share(new QueryContext(workers, page.forcesSpilling()));
            shares.put(page.query(), share);
            workers.threads().execute(() -> {
                try {
                    runner.run(share, wire.read(remote.job.toByteArray(), Job.class), Channel.none());
                    remote.report.complete(wire.write(share.report.join()));
                } catch (RuntimeException | Error e) {
                    remote.report.complete(wire.write(Report.failed(Failures.forUser(e))));
                }
            });
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If no answer comes of them, the poll times out.
    private void answer(Poll poll) {
        Remote remote = remotes.get(poll.query());
        Share share = shares.get(poll.query());
        if (remote == null || share == null) {
            poll.replyTo().tell(new ComputeProtocol.Unknown());
            return;
        }
        remote.silentTicks = 0;
        CompletableFuture<Progress> news = new CompletableFuture<>();
        if (poll.page() == ComputeProtocol.LISTENING) {
            CompletableFuture.anyOf(share.listening, remote.report)
                    .thenRun(() -> news.complete(new ComputeProtocol.Listening()));
        } else {
            remote.report.thenAccept(bytes -> news.complete(new ComputeProtocol.ReportPage(
                    ComputeProtocol.page(bytes, poll.page()), poll.page() + 1 == ComputeProtocol.pageCount(bytes))));
        }
        news.completeOnTimeout(new ComputeProtocol.NotYet(), TICK.toMillis(), TimeUnit.MILLISECONDS)
                .thenAccept(poll.replyTo()::tell);
    }

    private void tick() {
        for (Iterator<Map.Entry<UUID, Remote>> entries = remotes.entrySet().iterator(); entries.hasNext(); ) {
            Map.Entry<UUID, Remote> entry = entries.next();
            if (++entry.getValue().silentTicks > SILENT_TICKS) {
                withShare(
                        entry.getKey(),
                        share -> share.cancel(ErrorCode.NODE_LOST.error("The session's node has gone.")));
                shares.remove(entry.getKey());
                entries.remove();
            }
        }
    }

    private Behavior<Request> cancelAll() {
        shares.values().forEach(share -> share.cancel(ErrorCode.NODE_LOST.error("A node is shutting down.")));
        return Behaviors.same();
    }
}
