package dev.firn.warehouse.fragment;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.engine.load.FileReport;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.metadata.serial.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one node's share of a job ended. It is given once the share has stopped and freed its memory.
 *
 * @param failure if there is one, the node has deleted what it wrote
 * @param operators in the order in which {@code Plans.forEach} visits them
 * @param partitionsScanned by each of those operators, where other nodes may have read the same ones
 * @param files of its share of a load
 */
public record Report(
        @Nullable Failure failure,
        Work total,
        List<Work> operators,
        List<int[]> partitionsScanned,
        ChangeWriter.@Nullable Outcome written,
        List<FileReport.Summary> files)
        implements Message {
    /** An error as data. */
    public record Failure(ErrorCode code, String message) {
        public static Failure of(FirnException error) {
            return new Failure(error.code(), error.getMessage());
        }

        public FirnException error() {
            return code.error(message);
        }
    }

    public static Report failed(FirnException error) {
        return new Report(Failure.of(error), Work.NONE, List.of(), List.of(), null, List.of());
    }
}
