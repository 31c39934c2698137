package dev.firn.warehouse.node;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.metadata.serial.Message;
import dev.firn.warehouse.fragment.Fragment;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.typed.ActorRef;

/** The messages of a compute node. A fragment's partitions come first, in pages, and then the fragment. */
public final class ComputeProtocol {
    private ComputeProtocol() {}

    /** What a compute node is told. */
    public sealed interface Request extends Message {}

    /** More partitions for one scan, after those already assigned to it. */
    public record Assign(long fragmentId, int source, List<PartitionVersion> partitions) implements Request {
        /** A file takes about 100 bytes of a message, which must fit a frame of 256 KiB. */
        private static final int FILES_PER_PAGE = 1000;

        public static List<Assign> pages(long fragmentId, int source, List<PartitionVersion> partitions) {
            List<Assign> pages = new ArrayList<>();
            int from = 0;
            int files = 0;
            for (int to = 1; to <= partitions.size(); to++) {
                files += 2 + partitions.get(to - 1).replacements().size();
                if (files >= FILES_PER_PAGE || to == partitions.size()) {
                    pages.add(new Assign(fragmentId, source, List.copyOf(partitions.subList(from, to))));
                    from = to;
                    files = 0;
                }
            }
            return pages;
        }
    }

    public record Start(long fragmentId, Fragment fragment, ActorRef<Reply> replyTo) implements Request {}

    /** Makes a running fragment fail with that error. */
    public record Cancel(long fragmentId, ErrorCode code, String message) implements Request {}

    /** From the fragment's thread to its own node. */
    record Ended(long fragmentId) implements Request {}

    /** Sent once the fragment has stopped and given back its memory. */
    public sealed interface Reply extends Message {}

    public record Finished() implements Reply {}

    public record Failed(ErrorCode code, String message) implements Reply {}
}
