package dev.firn.metadata.accounting;

import dev.firn.metadata.accounting.FileNeeds.Need;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.version.CatalogCache;
import dev.firn.metadata.version.Head;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The storage bill at one commit and one time, worked out from the tables' references. */
public final class Accounting {
    private final Sql sql;
    private final Catalog catalog;
    private final Instant now;
    private final long nowMicros;

    public Accounting(Sql sql, CatalogCache cache, Clock clock) {
        sql.holdStill();
        Head head = Head.read(sql);
        this.sql = sql;
        this.catalog = cache.at(sql, head);
        this.now = head.now(clock);
        this.nowMicros = Sql.micros(now);
    }

    /** Every table that is live, can be undropped or still costs something, oldest first. */
    public List<TableStorage> tables() {
        Map<Long, TableStorage> bills = new TreeMap<>();
        for (CatalogObject object : catalog.subtree(Catalog.ACCOUNT_ID)) {
            if (object.kind() == ObjectKind.TABLE) {
                bills.put(object.id(), new TableStorage(object, 0, 0, 0, 0));
            }
        }
        FileNeeds.forEach(sql, catalog, file -> {
            TableStorage charge = charge(file);
            bills.merge(charge.table().id(), charge, TableStorage::plus);
        });
        return bills.values().stream()
                .filter(bill -> bill.total() > 0 || bill.table().isReachableAt(now))
                .toList();
    }

    private TableStorage charge(FileNeeds file) {
        Need owner = file.owner(now);
        CatalogObject table = owner.table();
        if (owner.isActive()) {
            return new TableStorage(table, file.bytes(), 0, 0, 0);
        }
        boolean othersNeedIt =
                file.needs().stream().anyMatch(need -> need.table().id() != table.id() && need.until() > nowMicros);
        if (owner.until() > nowMicros && (table.isLive() || !othersNeedIt)) {
            return new TableStorage(table, 0, file.bytes(), 0, 0);
        }
        if (othersNeedIt) {
            return new TableStorage(table, 0, 0, file.bytes(), 0);
        }
        return new TableStorage(table, 0, 0, 0, file.purgeTime(file.lastNeed()) > nowMicros ? file.bytes() : 0);
    }

    /** For a live table, schema or database. */
    public DropForecast forecastDrop(long objectId) {
        CatalogDraft draft = new CatalogDraft(catalog, now, Catalog.NO_SESSION, 0, () -> 0);
        draft.drop(objectId);
        Map<Long, CatalogObject> dropped =
                draft.changed().stream().collect(Collectors.toMap(CatalogObject::id, object -> object));
        Map<Long, Long> heldBytes = new TreeMap<>();
        NavigableMap<Long, Long> freedBytesByTime = new TreeMap<>();
        FileNeeds.forEach(sql, catalog, file -> {
            if (file.needs().stream()
                    .anyMatch(need -> dropped.containsKey(need.table().id()) && need.until() > nowMicros)) {
                FileNeeds after = new FileNeeds(
                        file.bytes(),
                        file.needs().stream()
                                .map(need ->
                                        afterDrop(need, dropped.get(need.table().id())))
                                .toList());
                after.needs().stream()
                        .filter(Need::isActive)
                        .findFirst()
                        .ifPresentOrElse(
                                user -> heldBytes.merge(user.table().id(), file.bytes(), Long::sum),
                                () -> freedBytesByTime.merge(
                                        after.purgeTime(after.lastNeed()), file.bytes(), Long::sum));
            }
        });
        return new DropForecast(
                freedBytesByTime.values().stream().mapToLong(Long::longValue).sum(),
                freedBytesByTime.isEmpty() ? null : Instant.EPOCH.plus(freedBytesByTime.lastKey(), ChronoUnit.MICROS),
                heldBytes.entrySet().stream()
                        .map(held -> new DropForecast.Held(catalog.get(held.getKey()), held.getValue()))
                        .toList());
    }

    /** A drop ends the need for current files, and moves that for history by the change in retention. */
    private Need afterDrop(Need need, @Nullable CatalogObject dropped) {
        if (dropped == null || need.until() <= nowMicros) {
            return need;
        }
        long kept = TimeUnit.DAYS.toMicros(Retention.days(catalog, dropped));
        long ended = need.isActive()
                ? nowMicros
                : need.until() - TimeUnit.DAYS.toMicros(Retention.days(catalog, need.table()));
        return new Need(dropped, Math.max(nowMicros, ended + kept), need.failsafe());
    }
}
