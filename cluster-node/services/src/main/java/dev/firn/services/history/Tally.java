package dev.firn.services.history;

import dev.firn.metadata.history.RowCounts;
import dev.firn.sql.plan.Plan;
import dev.firn.warehouse.fragment.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts what a statement does. Its own thread writes, and any may read. */
public final class Tally {
    private String type = "UNKNOWN";
    private QueryRecord.State state = QueryRecord.State.RUNNING;
    private @Nullable String warehouse;
    private @Nullable String warehouseSize;
    private @Nullable String activity;
    private @Nullable String shortcut;
    private long queuedNanos;
    private long transactionId;
    private long executionNanos;
    private long blockedNanos;
    private long partitionsTotal;
    private Work work = Work.NONE;
    private long rowsProduced;
    private RowCounts changed = RowCounts.NONE;
    private long bytesWritten;
    private final List<TableFilter> filters = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();

    /**
     * One plan that the statement ran.
     *
     * @param operators in the order in which {@code Plans.forEach} visits them
     * @param partitionsTotal by the source number of a table's scan
     */
    public record Step(Plan plan, List<Work> operators, Map<Integer, Long> partitionsTotal) {}

    public synchronized void setType(String queryType) {
        type = queryType;
    }

    public synchronized void setTransaction(long id) {
        transactionId = id;
    }

    public synchronized void beginWait() {
        state = QueryRecord.State.BLOCKED;
    }

    public synchronized void endWait(long nanos) {
        state = QueryRecord.State.RUNNING;
        blockedNanos += nanos;
    }

    public synchronized void beginQueueing() {
        state = QueryRecord.State.QUEUED;
    }

    public synchronized void endQueueing(long nanos) {
        state = QueryRecord.State.RUNNING;
        queuedNanos += nanos;
    }

    public synchronized void setWarehouse(String name, String size) {
        warehouse = name;
        warehouseSize = size;
    }

    public synchronized void setActivity(@Nullable String line) {
        activity = line;
    }

    /** Says that the answer came from elsewhere than the rows, in the words of Snowflake's query profile. */
    public synchronized void setShortcut(String operator) {
        shortcut = operator;
    }

    public synchronized Optional<String> shortcut() {
        return Optional.ofNullable(shortcut);
    }

    public synchronized void addExecution(long nanos) {
        executionNanos += nanos;
    }

    public synchronized void addStep(Step step, Work total) {
        steps.add(step);
        work = work.plus(total);
        step.partitionsTotal().values().forEach(count -> partitionsTotal += count);
    }

    public synchronized void addScan(long tableId, Plan.Scan scan) {
        if (filters.size() < TableFilter.MOST) {
            filters.add(TableFilter.of(tableId, scan));
        }
    }

    public synchronized void setRowsProduced(long rows) {
        rowsProduced = rows;
    }

    public synchronized void setWritten(RowCounts rows, long bytes) {
        changed = rows;
        bytesWritten = bytes;
        rowsProduced = rows.inserted() + rows.updated() + rows.deleted();
    }

    public synchronized List<Step> steps() {
        return List.copyOf(steps);
    }

    public synchronized QueryRecord.Progress progress() {
        return new QueryRecord.Progress(
                type,
                state,
                warehouse,
                warehouseSize,
                activity,
                queuedNanos,
                transactionId,
                executionNanos,
                blockedNanos,
                partitionsTotal,
                work,
                rowsProduced,
                changed,
                bytesWritten,
                List.copyOf(filters));
    }
}
