package dev.firn.ops.loadtest;

import java.util.stream.LongStream;

/** The table of orders as formulas, so that the test knows every answer without asking. */
final class Orders {
    static final int DAYS = 1000;
    static final int CHANNELS = 4;

    private static final long MULTIPLIER = 7919;
    private static final long AMOUNTS = 100_003;

    private final int rows;

    /** The amounts of all days before one, for each channel. */
    private final long[][] before = new long[DAYS + 1][CHANNELS];

    Orders(int rows) {
        this.rows = rows;
        for (int day = 0; day < DAYS; day++) {
            long[] sums = before[day].clone();
            idsOn(day).forEach(id -> sums[(int) (id % CHANNELS)] += amount(id));
            before[day + 1] = sums;
        }
    }

    int rows() {
        return rows;
    }

    String createStatement() {
        return """
                create table orders max_partition_rows = 125000 as
                select id, floor(id / %s) as day, id %% %s as channel, id * %s %% %s as amount, 0 as touches
                from (select seq8() as id from table(generator(rowcount => %s))) order by id""".formatted(rows / DAYS, CHANNELS, MULTIPLIER, AMOUNTS, rows);
    }

    static long amount(long id) {
        return id * MULTIPLIER % AMOUNTS;
    }

    long sum(int channel, int firstDay, int lastDay) {
        return before[lastDay + 1][channel] - before[firstDay][channel];
    }

    LongStream idsOn(int day) {
        long perDay = rows / DAYS;
        return LongStream.range(day * perDay, (day + 1) * perDay);
    }
}
