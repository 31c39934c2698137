package dev.firn.warehouse.exchange;

import dev.firn.engine.load.FileReport;
import dev.firn.engine.pipeline.Sink;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.warehouse.fragment.Work;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What passes between a statement and its fragment on the session's node. */
public final class Channel {
    private final Map<Integer, Supplier<Source>> feeds;
    private final @Nullable Sink rows;
    private volatile ChangeWriter.@Nullable Outcome written;
    private volatile List<FileReport.Summary> files = List.of();
    private volatile boolean passedRows;
    private volatile Work total = Work.NONE;
    private volatile List<Work> operators = List.of();

    /**
     * @param feeds rows that the statement supplies, by the source number of their scan; a field is a column's position
     * @param rows takes the result; null for a fragment that writes to a table
     */
    public Channel(Map<Integer, Supplier<Source>> feeds, @Nullable Sink rows) {
        this.feeds = feeds;
        this.rows = rows;
    }

    /** For a node other than the session's, where no rows come in and none come out. */
    public static Channel none() {
        return new Channel(Map.of(), () -> _ -> {
            throw new IllegalStateException("Rows were left on another node than the session's");
        });
    }

    /** Once it has, the fragment cannot be run again. */
    public boolean hasPassedRows() {
        return passedRows;
    }

    public Source feed(int source) {
        passedRows = true;
        return Objects.requireNonNull(feeds.get(source)).get();
    }

    public Sink rows() {
        return () -> {
            passedRows = true;
            return Objects.requireNonNull(rows).open();
        };
    }

    public void setWritten(ChangeWriter.Outcome outcome, List<FileReport.Summary> loaded) {
        written = outcome;
        files = loaded;
    }

    /** Those of a load, in its order. */
    public List<FileReport.Summary> files() {
        return files;
    }

    public ChangeWriter.Outcome written() {
        return Objects.requireNonNull(written);
    }

    public void setWork(Work wholeFragment, List<Work> eachOperator) {
        total = wholeFragment;
        operators = eachOperator;
    }

    public Work total() {
        return total;
    }

    /** In the order in which {@code Plans.forEach} visits them. */
    public List<Work> operators() {
        return operators;
    }
}
