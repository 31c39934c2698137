package dev.firn.server.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.server.protocol.ApiClient.Reply;
import dev.firn.server.support.TestNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SqlApiTest {
    private static final String ENDLESS = "select max(random()) from table(generator(rowcount => 1000000000000))";

    private static PlainClient admin;
    private static ApiClient api;

    @BeforeAll
    static void createUser() throws Exception {
        admin = new PlainClient(TestNode.url());
        api = ApiClient.newUser(admin);
    }

    @Test
    void runsAStatementOnceInTheGivenContext() throws Exception {
        String database = TestNode.newDatabaseName();
        Reply script = api.submit(
                "",
                Map.of(
                        "statement",
                        "create database " + database + "; create table t (a int, b boolean, c date)",
                        "parameters",
                        Map.of("multi_statement_count", "2")));
        assertThat(script.body().path("statementHandles")).hasSize(2);
        Map<String, ?> insert = Map.of(
                "statement",
                "insert into t values (?, true, null)",
                "database",
                database,
                "bindings",
                Map.of("1", Map.of("type", "FIXED", "value", "7")));
        for (String query : List.of("?requestId=" + database, "?retry=true&requestId=" + database)) {
            assertThat(api.submit(query, insert).body().path("stats")).hasToString("{\"numRowsInserted\":1}");
        }
        Map<String, String> select = Map.of("statement", "select * from t", "database", database);
        assertThat(api.submit("", select).body().path("data")).hasToString("[[\"7\",\"true\",null]]");
        assertThat(api.submit("?nullable=false", select).body().at("/data/0/2").asText())
                .isEqualTo("null");
    }

    @Test
    void aLargeResultComesInPartitionsToItsUserAlone() throws Exception {
        Reply first = api.submit("", Map.of("statement", "select seq8() from table(generator(rowcount => 100000))"));
        int partitions = first.body().at("/resultSetMetaData/partitionInfo").size();
        int rows = first.body().path("data").size();
        for (int partition = 1; partition < partitions; partition++) {
            rows += api.call("GET", first.statusUrl() + "?partition=" + partition)
                    .body()
                    .path("data")
                    .size();
        }
        assertThat(partitions).isGreaterThan(1);
        assertThat(rows).isEqualTo(100_000);
        assertThat(ApiClient.newUser(admin).call("GET", first.statusUrl()).status())
                .isEqualTo(404);
    }

    @Test
    void eachKindOfFailureHasItsStatus() throws Exception {
        assertThat(new ApiClient(admin, "guess")
                        .submit("", Map.of("statement", "select 1"))
                        .status())
                .isEqualTo(401);
        Reply failed = api.submit("", Map.of("statement", "select 1 / 0"));
        assertThat(failed.status()).isEqualTo(422);
        assertThat(failed.body().path("code").asText()).isEqualTo("100051");
        assertThat(api.submit("", Map.of("statement", ENDLESS, "timeout", 1)).status())
                .isEqualTo(408);
    }

    @Test
    void anAsynchronousStatementCanBeCancelled() throws Exception {
        String url = api.submit("?async=true", Map.of("statement", ENDLESS, "timeout", 60))
                .statusUrl();
        assertThat(api.call("GET", url).status()).isEqualTo(202);
        assertThat(api.call("POST", url + "/cancel").status()).isEqualTo(200);
        while (api.call("GET", url).status() == 202) {
            Thread.sleep(20);
        }
        assertThat(api.call("GET", url).body().path("code").asText()).isEqualTo("000604");
    }
}
