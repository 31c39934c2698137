package dev.firn.services.query;

import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.stats.Bounds;
import dev.firn.metadata.transaction.TableView;
import dev.firn.services.api.ResultColumn;
import dev.firn.services.reuse.ResultKey;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.catalog.RelationColumn;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.statistics.SourceStatistics;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The relations that a statement's plans read, by source number. */
public final class Inputs {
    private final boolean usesStatistics;
    private final List<Input> bySource = new ArrayList<>();
    private final IdentityHashMap<TableView, Input.Table> tables = new IdentityHashMap<>();

    Inputs(boolean usesStatistics) {
        this.usesStatistics = usesStatistics;
    }

    /** Gives a new source number. */
    public int add(TableView view) {
        return add(tables.computeIfAbsent(view, _ -> new Input.Table(view, usesStatistics)));
    }

    /** Gives a new source number. */
    public int add(Input input) {
        bySource.add(input);
        return bySource.size() - 1;
    }

    /** A relation over rows that the statement supplies. */
    public Relation.Table feed(List<String> name, List<ResultColumn> columns, Input.Feed rows) {
        List<RelationColumn> fields = new ArrayList<>();
        for (ResultColumn column : columns) {
            fields.add(new RelationColumn(fields.size(), column.name(), column.type(), column.nullable(), null));
        }
        return new Relation.Table(add(rows), name, fields);
    }

    Input get(int source) {
        return bySource.get(source);
    }

    SourceStatistics statistics(int source) {
        return get(source) instanceof Input.Table table ? table : SourceStatistics.UNKNOWN;
    }

    /** Empty where statistics are not to be used, or there are none. */
    Map<String, Bounds> partitionBounds(Plan.Scan scan, int field) {
        if (!usesStatistics || !(get(scan.source()) instanceof Input.Table table)) {
            return Map.of();
        }
        List<StoredColumn> column = table.view().columns().stream()
                .filter(each -> each.field() == field)
                .toList();
        return column.isEmpty()
                ? Map.of()
                : table.view().prune(scan, column).stream()
                        .collect(Collectors.toMap(
                                partition -> partition.version().base().key(),
                                partition -> partition.stats().getFirst().bounds()));
    }

    /** Empty unless the plan reads tables, only committed rows of them, and always gives the same answer for those. */
    Optional<ResultKey> key(Plan plan) {
        List<ResultKey.TableRows> read = new ArrayList<>();
        for (Plan.Scan scan : Plans.scans(plan)) {
            if (!(get(scan.source()) instanceof Input.Table table)
                    || table.view().contentVersion().isEmpty()) {
                return Optional.empty();
            }
            read.add(new ResultKey.TableRows(
                    table.view().table().id(), table.view().contentVersion().getAsLong()));
        }
        return read.isEmpty() || !ResultKey.isDeterministic(plan)
                ? Optional.empty()
                : Optional.of(new ResultKey(plan, read));
    }
}
