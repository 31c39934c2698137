package dev.firn.server.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.meter.Meter;
import dev.firn.server.support.TestCluster;
import dev.firn.server.support.TestNode;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that are stored in the order of a key, on three nodes against one. */
class ZonesTest {
    private static final List<String> QUERIES = List.of(
            "select a.v, b.v from a join %s b on a.k = b.k",
            "select a.v, b.v from a left join %s b on a.k = b.k and a.v <> b.v",
            "select a.v, b.v from a right join %s b on a.k = b.k",
            "select a.v, b.v from a full join %s b on a.k = b.k",
            "select a.v, b.v from a join %s b on a.k is not distinct from b.k",
            "select v from a where exists (select 1 from %s b where a.k = b.k and b.v > 40)",
            "select v from %s b where not exists (select 1 from a where a.k = b.k)",
            "select v, k in (select k from %s) from a",
            "select b.k, count(*), sum(a.v) from a left join %s b on a.k = b.k group by b.k",
            "select a.k, count(*) from a full join %s b on a.k = b.k group by a.k",
            "select b.k, count(distinct a.v) from a join %s b on a.k = b.k group by rollup (b.k)",
            "select k, v, row_number() over (partition by k order by v) from %s",
            "select x.k, x.n, y.n from (select k, count(*) n from a group by k) x"
                    + " join (select k, count(*) n from %s group by k) y on x.k = y.k",
            "select a.v, b.v, c.v from a join scattered c on a.v = c.v join %s b on a.k = b.k where c.k is not null",
            "select a.v, b.v from a join %s b on a.k = b.k order by a.k desc, 1, 2 limit 7");

    @ParameterizedTest
    @ValueSource(
            strings = {"n", "n * 100000000000000000 - 15000000000000000000", "dateadd(day, n, '2020-01-01'::date)"})
    void zonesNeverChangeAnAnswer(String key) throws SQLException {
        try (Connection spread = TestCluster.shared().connect(1);
                Connection alone = TestNode.connect()) {
            for (Connection connection : List.of(spread, alone)) {
                TestNode.execute(
                        connection,
                        table("a", 40, key, "iff(v > 595, null, floor(v / 2))", 600, "k"),
                        table("ordered", 30, key, "iff(v < 2, null, v * 3 - 50)", 150, "v"),
                        table("scattered", 30, key, "nullif(v * 37 % 300, 74)", 150, "v"),
                        "delete from a where v % 11 = 0",
                        "insert into ordered select k, v + 1000 from scattered where v % 50 = 1",
                        "update a set v = a.v + 2000 from ordered b where a.k = b.k and b.v % 4 = 0",
                        "delete from ordered using a where a.k = ordered.k and a.v % 13 = 0");
            }
            assertThat(answers(spread)).isEqualTo(answers(alone));
        }
    }

    @Test
    void aJoinAndAGroupingOnTheKeySendOnlyTheirResult() throws SQLException {
        try (Connection spread = TestCluster.shared().connect(1)) {
            TestNode.execute(
                    spread,
                    table("lines", 20_000, "n", "floor(v / 4)", 200_000, "v"),
                    table("orders", 20_000, "n", "v", 50_000, "v"));
            long before = Meter.EXCHANGE_SENT_BYTES_TOTAL.value();

            assertThat(TestNode.rows(
                            spread,
                            "select count(*), sum(n) from (select l.k, count(distinct l.v + o.v) n"
                                    + " from lines l join orders o on l.k = o.k group by l.k)"))
                    .containsExactly("50000 | 200000");
            assertThat(Meter.EXCHANGE_SENT_BYTES_TOTAL.value() - before).isBetween(1L, 2000L);
            assertThat(TestNode.rows(
                            spread,
                            "select partitions_scanned, partitions_total"
                                    + " from table(information_schema.query_history_by_session(result_limit => 1))"))
                    .containsExactly("13 | 13");
        }
    }

    private static String table(String name, int partitionRows, String key, String n, int rows, String order) {
        return "create table %s max_partition_rows = %d as select %s as k, v".formatted(name, partitionRows, key)
                + " from (select v, %s as n from (select seq4() as v from table(generator(rowcount => %d))))"
                        .formatted(n, rows)
                + " order by " + order;
    }

    private static List<List<String>> answers(Connection connection) throws SQLException {
        List<List<String>> answers = new ArrayList<>();
        for (String other : List.of("ordered", "scattered")) {
            for (String query : QUERIES) {
                List<String> rows = TestNode.rows(connection, query.formatted(other));
                assertThat(rows).as(query).isNotEmpty();
                answers.add(rows.stream().sorted().toList());
            }
        }
        return answers;
    }
}
