package dev.firn.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.support.BareNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A user's statements, each applied to the model too. All are legal, so none may fail. */
final class RandomStatements {
    private static final int MOST_TABLES = 4;
    private static final int VALUES = 1000;

    final List<ModelTable> tables = new ArrayList<>();
    private final Site site;
    private final Random random;
    private BareNode.Session session;
    private Instant now;
    private long lastId;
    private int lastName;

    RandomStatements(Site site, Random random) {
        this.site = site;
        this.random = random;
    }

    void use(BareNode.Session opened) {
        session = opened;
    }

    /** Runs one statement on any table. */
    void runAny() {
        site.pass(Duration.ofSeconds(1));
        now = site.clock.instant();
        List<ModelTable> live = matching(table -> table.isLive(now));
        if (live.isEmpty()) {
            create();
            return;
        }
        ModelTable table = pick(live);
        int dice = random.nextInt(24);
        if (dice < 4 && live.size() >= MOST_TABLES) {
            drop(table);
            return;
        }
        switch (dice) {
            case 0, 1 -> create();
            case 2, 3 -> cloneOf(table);
            case 4, 5 -> bringBack();
            case 6 -> rename(table);
            case 7, 8 -> cluster(table);
            case 9 -> restore(table);
            case 10, 11, 12, 13, 14, 15 -> changeRows(table);
            default -> insert(table);
        }
    }

    /** Touches all the partitions of every table, and so whichever a rewrite is reading. */
    void changeEveryTable() {
        site.pass(Duration.ofSeconds(1));
        now = site.clock.instant();
        matching(table -> table.isLive(now)).forEach(this::changeRows);
    }

    private void create() {
        boolean permanent = random.nextInt(4) > 0;
        ModelTable table = add(permanent, permanent ? 1 + random.nextInt(3) : 1, new TreeMap<>());
        session.run("create %s table %s (id int, v int) max_partition_rows = 64 data_retention_time_in_days = %d"
                .formatted(permanent ? "" : "transient", table.name, table.retention.toDays()));
    }

    private ModelTable add(boolean permanent, long days, NavigableMap<Long, Long> rows) {
        tables.add(new ModelTable("T" + ++lastName, permanent, Duration.ofDays(days), now, rows));
        return tables.getLast();
    }

    /** Several small files, each of which spans the values. */
    private void insert(ModelTable table) {
        for (int file = random.nextInt(6); file >= 0; file--) {
            site.pass(Duration.ofSeconds(1));
            StringJoiner sql = new StringJoiner(", ", "insert into " + table.name + " values ", "");
            table.change(site.clock.instant(), rows -> {
                for (int count = 1 + random.nextInt(random.nextBoolean() ? 4 : 60); count > 0; count--) {
                    rows.put(++lastId, (long) random.nextInt(VALUES));
                    sql.add("(%d, %d)".formatted(lastId, rows.get(lastId)));
                }
            });
            session.run(sql.toString());
        }
    }

    private void changeRows(ModelTable table) {
        int step = 2 + random.nextInt(6);
        int rest = random.nextInt(step);
        String where = " where id %% %d = %d".formatted(step, rest);
        if (random.nextBoolean()) {
            session.run("delete from " + table.name + where);
            table.change(now, rows -> rows.keySet().removeIf(id -> id % step == rest));
        } else {
            session.run("update " + table.name + " set v = (v + 377) % " + VALUES + where);
            table.change(now, rows -> rows.replaceAll((id, v) -> id % step == rest ? (v + 377) % VALUES : v));
        }
    }

    private void cluster(ModelTable table) {
        session.run("alter table " + table.name + " cluster by (v)");
        session.run("alter table " + table.name + " resume recluster");
        table.reclusters = true;
    }

    private void cloneOf(ModelTable source) {
        Map.Entry<Instant, NavigableMap<Long, Long>> version =
                pick(List.copyOf(source.history(now).entrySet()));
        ModelTable clone = add(source.permanent, source.retention.toDays(), version.getValue());
        boolean expires = random.nextInt(3) == 0;
        session.run("create %s table %s clone %s %s %s"
                .formatted(
                        source.permanent ? "" : "transient",
                        clone.name,
                        source.name,
                        at(version.getKey()),
                        expires ? "expires after '2 hours'" : ""));
        clone.expires = expires ? now.plus(Duration.ofHours(2)) : Instant.MAX;
    }

    private void restore(ModelTable table) {
        Map.Entry<Instant, NavigableMap<Long, Long>> version =
                pick(List.copyOf(table.history(now).entrySet()));
        session.run("alter table " + table.name + " restore " + at(version.getKey()));
        table.versions.put(now, version.getValue());
    }

    private void rename(ModelTable table) {
        if (table.expires.equals(Instant.MAX)) {
            String name = "T" + ++lastName;
            session.run("alter table " + table.name + " rename to " + name);
            table.name = name;
        }
    }

    private void drop(ModelTable table) {
        if (table.expires.equals(Instant.MAX)) {
            session.run("drop table " + table.name);
            table.dropped = now;
        }
    }

    private void bringBack() {
        List<ModelTable> lost = matching(table -> table.canBeUndropped(now) || table.isInFailsafe(now));
        if (lost.isEmpty()) {
            return;
        }
        ModelTable table = pick(lost);
        if (table.canBeUndropped(now)) {
            session.run("undrop table " + table.name);
            table.versions.headMap(table.versions.lastKey()).clear();
            table.versions.put(now, table.versions.pollLastEntry().getValue());
            table.dropped = Instant.MAX;
        } else {
            ModelTable rescued = add(true, table.retention.toDays(), table.rows());
            session.run("create table %s clone %s from failsafe".formatted(rescued.name, table.name));
        }
    }

    void check(ModelTable table, String when, NavigableMap<Long, Long> expected) {
        List<String> rows =
                session.run("select id || '=' || v from %s %s order by id".formatted(table.name, when)).stream()
                        .map(row -> (String) row.getFirst())
                        .toList();
        assertThat(rows)
                .as("%s %s", table.name, when)
                .isEqualTo(expected.entrySet().stream().map(Object::toString).toList());
    }

    static String at(Instant time) {
        return "at (timestamp => '" + time + "'::timestamp_tz)";
    }

    List<ModelTable> matching(Predicate<ModelTable> test) {
        return tables.stream().filter(test).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
