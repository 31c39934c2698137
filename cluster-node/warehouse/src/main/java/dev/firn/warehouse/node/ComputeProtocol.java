package dev.firn.warehouse.node;

import dev.firn.columnar.value.Bytes;
import dev.firn.metadata.serial.Message;
import dev.firn.warehouse.fragment.Job;
import dev.firn.warehouse.fragment.Report;
import java.util.List;
import java.util.UUID;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.ActorRef;

/**
 * The messages of a compute node. The session's node sends each other node the job in pages, polls until it listens,
 * tells all to go, and polls for the report's pages. The polls also tell each side that the other is alive.
 */
final class ComputeProtocol {
    /** A message must fit a frame of 256 KiB. */
    static final int PAGE_BYTES = 200 << 10;

    /** In place of a page number: whether the node listens for batches yet. */
    static final int LISTENING = -1;

    private ComputeProtocol() {}

    /** What a compute node is told. */
    sealed interface Request {}

    /** The session's own share, which runs on the statement's thread. Other nodes may steal from it or cancel it. */
    record RunsHere(UUID query, Share share) implements Request, NoSerializationVerificationNeeded {}

    record Tick() implements Request, NoSerializationVerificationNeeded {}

    /** Part of a serialised {@link Job}. The share starts when all {@code totalBytes} have come. */
    record JobPage(UUID query, Bytes bytes, int totalBytes, boolean forcesSpilling) implements Request, Message {}

    /** Answered when there is news, or after a second. */
    record Poll(UUID query, int page, ActorRef<Progress> replyTo) implements Request, Message {}

    /** Every node listens, so batches may be sent. */
    record Go(UUID query) implements Request, Message {}

    /** Asks for pieces of a scan that the node has not started. Scans are numbered as {@code Plans.scans} lists them. */
    record Steal(UUID query, int scan, ActorRef<Stolen> replyTo) implements Request, Message {}

    record Cancel(UUID query, Report.Failure reason) implements Request, Message {}

    /** The report has arrived. */
    record Forget(UUID query) implements Request, Message {}

    record Stolen(List<Integer> pieces) implements Message {}

    /** The answer to a poll. */
    sealed interface Progress extends Message {}

    record NotYet() implements Progress {}

    record Listening() implements Progress {}

    /** Part of a serialised {@link Report}. */
    record ReportPage(Bytes bytes, boolean last) implements Progress {}

    /** The node has restarted or given the query up, or a page was lost. */
    record Unknown() implements Progress {}

    static int pageCount(byte[] whole) {
        return Math.ceilDiv(whole.length, PAGE_BYTES);
    }

    static Bytes page(byte[] whole, int page) {
        return Bytes.of(whole).slice(page * PAGE_BYTES, (int) Math.min(whole.length, (page + 1L) * PAGE_BYTES));
    }
}
