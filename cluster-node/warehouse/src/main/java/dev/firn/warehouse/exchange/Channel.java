package dev.firn.warehouse.exchange;

import dev.firn.engine.pipeline.Sink;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.write.ChangeWriter;
import dev.firn.warehouse.fragment.Work;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One fragment's bulk data. What the fragment leaves here is read after its reply has arrived. */
public final class Channel {
    private final Map<Integer, Supplier<Source>> feeds;
    private final @Nullable Sink rows;
    private volatile ChangeWriter.@Nullable Outcome written;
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

    public Source feed(int source) {
        return Objects.requireNonNull(feeds.get(source)).get();
    }

    public Sink rows() {
        return Objects.requireNonNull(rows);
    }

    public void setWritten(ChangeWriter.Outcome outcome) {
        written = outcome;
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
