package dev.firn.engine.aggregate;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.hash.GroupTable;
import dev.firn.engine.hash.Partitions;
import dev.firn.engine.memory.Reservation;
import dev.firn.engine.pipeline.NumberedSource;
import dev.firn.engine.pipeline.QueryContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Finishes an aggregation one hash partition at a time, from the workers' tables and from what they spilled. */
final class PartitionMerge extends NumberedSource {
    /** Some groups of a table, sorted by partition. */
    private record Run(int[] groups, int[] starts) {}

    private final QueryContext context;
    private final Grouping grouping;
    private final List<Groups> tables;
    private final Partitions spilled;
    private final List<List<Run>> runsByTable;

    PartitionMerge(QueryContext context, Grouping grouping, List<Groups> tables, Partitions spilled) {
        super(Partitions.COUNT);
        this.context = context;
        this.grouping = grouping;
        this.tables = tables;
        this.spilled = spilled;
        runsByTable =
                Stream.<List<Run>>generate(ArrayList::new).limit(tables.size()).toList();
        context.parallel(tables.size(), this::splitTable);
    }

    private void splitTable(int table) {
        GroupTable.Cursor cursor = tables.get(table).cursor();
        tables.get(table).forEachRun(0, tables.get(table).size(), (groups, count) -> {
            int[] sorted = new int[count];
            int[] starts = Partitions.split(cursor.keys(groups, count), sorted);
            Arrays.setAll(sorted, index -> groups[sorted[index]]);
            runsByTable.get(table).add(new Run(sorted, starts));
        });
    }

    @Override
    protected MorselReader openReader() {
        Groups merged = new Groups(grouping);
        Reservation memory = context.reserve("an aggregation");
        int keyCount = grouping.keys().size();
        return (partition, out) -> {
            for (int table = 0; table < tables.size(); table++) {
                mergeTable(table, partition, merged);
            }
            spilled.read(partition, batch -> {
                if (merged.states().hasAccumulators()) {
                    List<Vector> columns = batch.columns();
                    merged.add(
                            new Batch(batch.size(), columns.subList(0, keyCount)),
                            new Batch(batch.size(), columns.subList(keyCount, columns.size())));
                } else {
                    merged.addPartials(batch);
                }
                memory.resize(merged.retainedBytes());
            });
            merged.emit(0, merged.size(), out);
            merged.clear();
            memory.close();
        };
    }

    private void mergeTable(int table, int partition, Groups merged) {
        Groups source = tables.get(table);
        GroupTable.Cursor cursor = source.cursor();
        for (Run run : runsByTable.get(table)) {
            int[] groups = Arrays.copyOfRange(run.groups(), run.starts()[partition], run.starts()[partition + 1]);
            if (groups.length > 0) {
                int[] targets = merged.groupsOf(Groups.flattened(cursor.keys(groups, groups.length)));
                for (int index = 0; index < groups.length; index++) {
                    merged.states().merge(targets[index], source.states(), groups[index]);
                }
            }
        }
    }
}
