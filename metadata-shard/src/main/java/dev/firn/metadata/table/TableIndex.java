package dev.firn.metadata.table;

import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.engine.prune.PartitionIndex;
import dev.firn.functions.expression.Expr;
import dev.firn.metadata.version.PartitionEntry;
import dev.firn.metadata.version.PartitionLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** One table's partitions over a span of commits. Not safe for use by several threads. */
public final class TableIndex {
    private static final int SEGMENT_SLOTS = 256;
    private static final int TOLERATED_DEAD_SLOTS = 4096;

    /** Neighbouring slots whose summaries are kept, so that a small commit does not have all of them added up again. */
    private static final class Segment {
        private long changed;
        private final Map<List<StoredColumn>, TableSummary> summaries = new HashMap<>();

        void change(long commit) {
            changed = Math.max(changed, commit);
            summaries.clear();
        }
    }

    private final long first;
    private long last;
    private final List<PartitionEntry> slots = new ArrayList<>();
    private final List<Segment> segments = new ArrayList<>();
    private final Map<Long, Integer> liveSlotByVersion = new HashMap<>();
    /** Only columns that filters have used are held as vectors. */
    private final Map<Integer, StoredColumn> filtered = new LinkedHashMap<>();

    private PartitionIndex vectors = new PartitionIndex();

    public TableIndex(PartitionLog partitions) {
        first = partitions.through();
        advance(partitions);
    }

    boolean covers(long commit) {
        return first <= commit && commit <= last;
    }

    long last() {
        return last;
    }

    /** Whether loading it takes no time to speak of. */
    boolean isSmall() {
        return liveSlotByVersion.size() <= SEGMENT_SLOTS;
    }

    /** Whether so much of it is history that loading it afresh would pay. */
    boolean isWorn() {
        return slots.size() > 2 * liveSlotByVersion.size() + TOLERATED_DEAD_SLOTS;
    }

    /** Takes in what happened after {@link #last}. */
    void advance(PartitionLog log) {
        log.removed().forEach((versionId, commit) -> {
            int slot = Objects.requireNonNull(liveSlotByVersion.remove(versionId));
            slots.set(slot, slots.get(slot).removedBy(commit));
            segments.get(slot / SEGMENT_SLOTS).change(commit);
        });
        for (PartitionEntry entry : log.added()) {
            if (slots.size() % SEGMENT_SLOTS == 0) {
                segments.add(new Segment());
            }
            boolean live = entry.removed() == PartitionEntry.NOT_YET;
            if (live) {
                liveSlotByVersion.put(entry.versionId(), slots.size());
            }
            segments.getLast().change(live ? entry.added() : entry.removed());
            slots.add(entry);
        }
        last = log.through();
    }

    /** The partitions at a commit that might hold a row that passes the filter, in the table's order. */
    public List<PartitionEntry> prune(long commit, PartitionFilter filter) {
        return candidates(filter)
                .filter(entry -> entry.isVisibleAt(commit))
                .sorted(Comparator.comparingLong(PartitionEntry::place))
                .toList();
    }

    private Stream<PartitionEntry> candidates(PartitionFilter filter) {
        if (filter.condition().equals(Expr.TRUE)) {
            return slots.stream();
        }
        for (StoredColumn column : filter.columns().values()) {
            if (filtered.putIfAbsent(column.field(), column) == null) {
                vectors = new PartitionIndex();
            }
        }
        for (PartitionEntry entry : slots.subList(vectors.size(), slots.size())) {
            vectors.add(boundsByField(entry.stats(filtered.values())));
        }
        return Arrays.stream(vectors.prune(filter.condition(), filter::fieldOf)).mapToObj(slots::get);
    }

    static Map<Integer, Bounds> boundsByField(List<ColumnStats> stats) {
        Map<Integer, Bounds> bounds = new HashMap<>();
        stats.forEach(column -> bounds.put(column.field(), column.bounds()));
        return bounds;
    }

    public TableSummary summarise(long commit, List<StoredColumn> columns) {
        TableSummary total = TableSummary.empty(columns.size());
        for (int index = 0; index < segments.size(); index++) {
            Segment segment = segments.get(index);
            int from = index * SEGMENT_SLOTS;
            total = total.plus(
                    commit >= segment.changed
                            ? segment.summaries.computeIfAbsent(columns, _ -> summariseSegment(from, commit, columns))
                            : summariseSegment(from, commit, columns));
        }
        return total;
    }

    private TableSummary summariseSegment(int from, long commit, List<StoredColumn> columns) {
        return slots.subList(from, Math.min(slots.size(), from + SEGMENT_SLOTS)).stream()
                .filter(entry -> entry.isVisibleAt(commit))
                // Unique values are proved from ranges that rise, and a changed partition has left its slot.
                .sorted(Comparator.comparingLong(PartitionEntry::place))
                .map(entry -> TableSummary.of(entry, columns))
                .reduce(TableSummary.empty(columns.size()), TableSummary::plus);
    }
}
