package dev.firn.warehouse.node;

import dev.firn.columnar.error.FirnException;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.warehouse.fragment.Report;
import dev.firn.warehouse.share.PieceQueue;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One node's share of one attempt at a query, as other threads see it. */
final class Share {
    final QueryContext context;
    final CompletableFuture<Void> listening = new CompletableFuture<>();
    final CompletableFuture<Void> everyoneListens = new CompletableFuture<>();
    final CompletableFuture<Report> report = new CompletableFuture<>();
    /** By scan. Set before the share listens. */
    volatile List<PieceQueue> queues = List.of();

    Share(QueryContext context) {
        this.context = context;
    }

    void cancel(FirnException reason) {
        context.cancel(reason);
    }

    List<Integer> yieldSome(int scan) {
        return report.isDone() || scan >= queues.size()
                ? List.of()
                : queues.get(scan).yieldSome();
    }
}
