package dev.firn.compactor.compaction;

import dev.firn.columnar.meter.Meter;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.vector.Batch;
import dev.firn.compactor.rewrite.Job;
import dev.firn.compactor.rewrite.Policy;
import dev.firn.compactor.rewrite.Survey;
import dev.firn.compactor.rewrite.Urgency;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.version.Wear;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Merges small partitions, and folds masks, replacement columns and dropped columns into new base files. Every rewrite
 * is itself retained for days, so it waits until there is enough to gain, and leaves alone what a clone shares. Only
 * the deadline for deleted values overrides that.
 */
public final class Compaction implements Policy {
    /** Tables are looked at daily, so deleted values leave live files within 30 days. */
    private static final Duration DEADLINE = Duration.ofDays(28);

    private static final int DEAD_SHARE_TO_FOLD = 5;
    /** A mask of a few bytes can be a fifth of a tiny partition, and is still not worth a rewrite. */
    private static final long LEAST_DEAD_BYTES = 16 << 10;

    private static final long BYTES_PER_COMMIT = 64 << 20;
    private static final int JOBS_PER_COMMIT = 256;

    private final Metadata metadata;
    private final List<Policy> others;
    private final Clock clock;
    /** Files that look small, but only because they compress so well: the writer will not put more rows in one. */
    private final Set<StoredFile> full = ConcurrentHashMap.newKeySet();

    public Compaction(Metadata metadata, List<Policy> others, Clock clock) {
        this.others = others;
        this.metadata = metadata;
        this.clock = clock;
    }

    @Override
    public String operation() {
        return "COMPACT";
    }

    @Override
    public Meter backlog() {
        return Meter.COMPACTION_BACKLOG_TABLES;
    }

    @Override
    public Meter bytesWritten() {
        return Meter.COMPACTION_WRITTEN_BYTES_TOTAL;
    }

    @Override
    public List<Job> plan(Survey survey) {
        List<PartitionVersion> partitions = others.stream()
                .flatMap(policy -> policy.order(survey).stream())
                .findFirst()
                .orElseGet(survey.view()::partitions);
        Wear wear = metadata.wear(survey.table().id());
        int maxRows = survey.maxPartitionRows();

        Set<PartitionVersion> folded = new HashSet<>(partitions.stream()
                .filter(partition -> isWorn(partition, survey.urgency()))
                .toList());
        if (survey.urgency() == Urgency.NOW) {
            folded.addAll(wear.holding(partitions, droppedColumns(survey.table())));
        }
        List<PartitionVersion> wanted = new ArrayList<>(folded);
        Predicate<PartitionVersion> small =
                partition -> Merges.isSmall(partition, maxRows) && !full.contains(partition.base());
        Merges.groups(partitions, small, maxRows, survey.urgency()).forEach(wanted::addAll);
        Set<PartitionVersion> shared = wear.shared(wanted, clock.instant());
        Set<PartitionVersion> free = new HashSet<>(wanted);
        free.removeAll(shared);
        folded.removeAll(shared);
        if (survey.urgency() != Urgency.NOW || !shared.isEmpty()) {
            folded.addAll(overdue(survey.table(), partitions, wear));
        }

        List<Job> jobs = new ArrayList<>();
        for (List<PartitionVersion> group :
                Merges.groups(partitions, small.and(free::contains), maxRows, survey.urgency())) {
            boolean folds = folded.removeAll(Set.copyOf(group));
            jobs.add(Job.inOrder(group, maxRows, written -> folds || shrinks(group, written)));
        }
        // A partition from before the limit was lowered stays in one piece, and so in its place.
        partitions.stream()
                .filter(folded::contains)
                .forEach(partition -> jobs.add(Job.inOrder(List.of(partition), partition.rows(), _ -> true)));
        return firstCommit(jobs);
    }

    private boolean shrinks(List<PartitionVersion> group, TableDelta written) {
        boolean shrinks = written.added().size() < group.size();
        if (!shrinks) {
            group.forEach(partition -> full.add(partition.base()));
        }
        return shrinks;
    }

    /** A replacement column is about as large as the one that it hides. */
    private static boolean isWorn(PartitionVersion partition, Urgency urgency) {
        if (urgency == Urgency.NOW) {
            return partition.files().size() > 1;
        }
        long hidden = partition.replacements().stream()
                .mapToLong(replacement -> replacement.file().bytes())
                .sum();
        long dead = hidden + (partition.bytes() - hidden) * partition.deletedRows() / partition.rows();
        boolean slowsScans = partition.deletedRows() >= partition.rows() / DEAD_SHARE_TO_FOLD
                && partition.deletedRows() >= Batch.MAX_ROWS;
        // What is folded in a busy table may be worn again at once.
        long share = urgency == Urgency.BUSY ? 2 : DEAD_SHARE_TO_FOLD;
        return slowsScans || (dead >= LEAST_DEAD_BYTES && dead * share >= partition.bytes());
    }

    private Set<PartitionVersion> overdue(CatalogObject table, List<PartitionVersion> partitions, Wear wear) {
        Instant longAgo = clock.instant().minus(DEADLINE);
        Set<PartitionVersion> overdue = new HashSet<>();
        if (partitions.stream().anyMatch(partition -> partition.files().size() > 1)) {
            Set<String> bases = wear.wornBefore(longAgo);
            partitions.stream()
                    .filter(partition -> bases.contains(partition.base().key()))
                    .forEach(overdue::add);
        }
        if (!droppedColumns(table).isEmpty()) {
            Set<Integer> dropped = metadata.catalogAt(longAgo)
                    .byId(table.id())
                    .map(Compaction::droppedColumns)
                    .orElse(Set.of());
            overdue.addAll(wear.holding(partitions, dropped));
        }
        return overdue;
    }

    private static Set<Integer> droppedColumns(CatalogObject table) {
        Set<Integer> dropped =
                IntStream.range(0, table.nextColumnId()).boxed().collect(Collectors.toCollection(HashSet::new));
        table.columns().forEach(column -> dropped.remove(column.id()));
        return dropped;
    }

    /** Short commits lose less when they lose, and keep the lock for less time when they need it. */
    private static List<Job> firstCommit(List<Job> jobs) {
        int count = 0;
        for (long bytes = 0; count < Math.min(jobs.size(), JOBS_PER_COMMIT) && bytes < BYTES_PER_COMMIT; count++) {
            bytes += jobs.get(count).inputs().stream()
                    .mapToLong(PartitionVersion::bytes)
                    .sum();
        }
        return jobs.subList(0, count);
    }
}
