package dev.firn.ops.loadtest;

import dev.firn.ops.node.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** The test's database, the operations on it, and what each must find. */
final class Workload implements AutoCloseable {
    private static final int LONGEST_RANGE = 90;
    private static final int POPULAR_RANGES = 10;
    private static final int SLICES = 100;
    private static final int TOP = 10;

    private final Target target;
    private final Orders orders;
    private final String database =
            "FIRN_LOADTEST_" + Long.toHexString(new Random().nextLong()).toUpperCase(Locale.ROOT);
    private final AtomicLong builds = new AtomicLong();
    private final Writes inserts = new Writes();
    private final Writes updates = new Writes();

    /** A server gave rows that cannot be right. */
    static final class WrongAnswer extends RuntimeException {
        WrongAnswer(String message) {
            super(message);
        }
    }

    /** Numbered writes. A reader must see all that were acknowledged before it began, and none that was never sent. */
    private static final class Writes {
        private final AtomicInteger sent = new AtomicInteger();
        private final BitSet acknowledged = new BitSet();

        synchronized void acknowledge(int number) {
            acknowledged.set(number);
        }

        synchronized BitSet acknowledged() {
            return (BitSet) acknowledged.clone();
        }

        void check(String what, long seen, int acknowledgedBefore) {
            if (seen < acknowledgedBefore || seen > sent.get()) {
                throw new WrongAnswer("Saw %s %s, after %s were acknowledged and %s sent"
                        .formatted(seen, what, acknowledgedBefore, sent.get()));
            }
        }
    }

    Workload(Target target, int rows) throws SQLException {
        this.target = target;
        this.orders = new Orders(rows);
        try (Connection connection = target.connect(0)) {
            Sql.execute(
                    connection,
                    "create transient database " + database + " data_retention_time_in_days = 0",
                    orders.createStatement(),
                    "create table nights (id int)",
                    "create schema ingest",
                    "create table events (id int, payload varchar, at timestamp_ltz default current_timestamp())");
        }
    }

    Connection connect(int session) throws SQLException {
        Connection connection = target.connect(session);
        Sql.execute(connection, "use schema " + database + ".public");
        return connection;
    }

    void run(Operation operation, Connection connection) throws SQLException {
        Random random = ThreadLocalRandom.current();
        switch (operation) {
            case POPULAR_RANGE -> range(connection, random.nextInt(POPULAR_RANGES) * LONGEST_RANGE, LONGEST_RANGE);
            case RANGE ->
                range(
                        connection,
                        random.nextInt(Orders.DAYS - LONGEST_RANGE),
                        random.nextInt(Orders.CHANNELS, LONGEST_RANGE));
            case LOOK_UP -> {
                long id = random.nextInt(orders.rows());
                expect(connection, "select amount from orders where id = " + id, List.of(Orders.amount(id)));
            }
            case TOP_TEN -> {
                int day = random.nextInt(Orders.DAYS);
                expect(
                        connection,
                        "select amount from orders where day = " + day + " order by amount desc limit " + TOP,
                        orders.idsOn(day)
                                .mapToObj(Orders::amount)
                                .sorted(Comparator.reverseOrder())
                                .limit(TOP)
                                .toList());
            }
            case INSERT -> {
                int id = inserts.sent.getAndIncrement();
                Sql.execute(
                        connection,
                        "insert into ingest.events (id, payload) values (%s, 'event %s')".formatted(id, id));
                inserts.acknowledge(id);
            }
            case COUNT_EVENTS -> {
                int before = inserts.acknowledged().cardinality();
                long[] counts = Sql.numbers(connection, "select count(*), count(distinct id) from ingest.events");
                require(counts[0] == counts[1], "An insert appears twice");
                inserts.check("inserts", counts[0], before);
            }
            case UPDATE -> update(connection);
            case AUDIT -> audit(connection, "public", 0);
            case BUILD -> build(connection);
        }
    }

    private void range(Connection connection, int firstDay, int days) throws SQLException {
        int lastDay = firstDay + days - 1;
        expect(
                connection,
                "select sum(amount) from orders where day between %s and %s group by channel order by channel"
                        .formatted(firstDay, lastDay),
                IntStream.range(0, Orders.CHANNELS)
                        .mapToObj(channel -> orders.sum(channel, firstDay, lastDay))
                        .toList());
    }

    private void update(Connection connection) throws SQLException {
        int night = updates.sent.getAndIncrement();
        try {
            Sql.execute(
                    connection,
                    "begin",
                    "update orders set touches = touches + 1 where id %% %s = %s".formatted(SLICES, night % SLICES),
                    "insert into nights values (" + night + ")",
                    "commit");
        } catch (SQLException e) {
            Sql.execute(connection, "rollback");
            throw e;
        }
        updates.acknowledge(night);
    }

    private void audit(Connection connection, String schema, int extraNights) throws SQLException {
        int before = extraNights == 0 ? updates.acknowledged().cardinality() : 0;
        long[] found = Sql.numbers(
                connection,
                "select sum(touches), (select count(*) from %1$s.nights) from %1$s.orders".formatted(schema));
        require(
                found[0] == (found[1] + extraNights) * (orders.rows() / SLICES),
                "A transaction is seen in part: %s rows touched in %s nights"
                        .formatted(found[0], found[1] + extraNights));
        updates.check("updates", found[1], before);
    }

    /** A change that leaked out of the clone would fail the audits of the original. */
    private void build(Connection connection) throws SQLException {
        String schema = "build_" + builds.incrementAndGet();
        try {
            Sql.execute(
                    connection,
                    "create transient schema " + schema + " clone public",
                    "update orders set touches = touches + 1 where id < " + orders.rows() / SLICES);
            audit(connection, schema, 1);
        } finally {
            Sql.execute(connection, "use schema public", "drop schema if exists " + schema);
        }
    }

    /** With all sessions gone, every acknowledged write must be there, once. */
    void checkAtEnd(Outcomes outcomes) throws SQLException {
        try (Connection connection = connect(0)) {
            audit(connection, "public", 0);
            checkAll(connection, "ingest.events", inserts);
            checkAll(connection, "nights", updates);
        } catch (WrongAnswer wrong) {
            outcomes.note(Outcomes.Result.WRONG, wrong);
        }
    }

    private static void checkAll(Connection connection, String table, Writes writes) throws SQLException {
        BitSet missing = writes.acknowledged();
        List<Long> ids = column(connection, "select id from " + table);
        ids.forEach(id -> missing.clear(Math.toIntExact(id)));
        require(missing.isEmpty(), missing.cardinality() + " acknowledged rows are missing from " + table);
        require(Set.copyOf(ids).size() == ids.size(), "A row appears twice in " + table);
    }

    private static void expect(Connection connection, String sql, List<Long> expected) throws SQLException {
        List<Long> actual = column(connection, sql);
        require(actual.equals(expected), sql + " gave " + actual + " and not " + expected);
    }

    private static List<Long> column(Connection connection, String sql) throws SQLException {
        return Sql.rows(connection, sql).stream()
                .map(row -> row.getFirst() instanceof Number number ? number.longValue() : -1L)
                .toList();
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new WrongAnswer(otherwise);
        }
    }

    @Override
    public void close() throws SQLException {
        try (Connection connection = target.connect(0)) {
            Sql.execute(connection, "drop database " + database);
        }
    }
}
