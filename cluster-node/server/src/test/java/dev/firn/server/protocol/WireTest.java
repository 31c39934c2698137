package dev.firn.server.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.firn.server.support.TestNode;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final byte[] NOTHING = {};

    private PlainClient client;

    @BeforeEach
    void logIn() throws Exception {
        client = new PlainClient(TestNode.url());
        client.query("create database " + TestNode.newDatabaseName());
        client.query("create table t (a int)");
    }

    @Test
    void aRequestSentTwiceRunsOnce() throws Exception {
        JsonNode first = client.query("insert into t values (1)", "again");
        JsonNode second = client.query("insert into t values (1)", "again");
        assertThat(second.at("/data/queryId")).isEqualTo(first.at("/data/queryId"));
        assertThat(client.query("select count(*) from t").at("/data/rowset")).hasToString("[[\"1\"]]");
    }

    @Test
    void eachTokenDoesOnlyItsOwnJob() throws Exception {
        String master = client.login.path("masterToken").asText();
        Map<String, String> query = Map.of("sqlText", "select 1");
        for (String token : List.of("", "guess", master, client.token().split(":", 2)[0])) {
            assertThat(client.post("/queries/v1/query-request", token, query)
                            .path("code")
                            .asText())
                    .startsWith("3901");
        }
        assertThat(client.post("/session/token-request", client.token(), Map.of())
                        .path("code")
                        .asText())
                .isEqualTo("390115");
        client.post("/session?delete=true", client.token(), Map.of());
        assertThat(client.query("select 1").path("code").asText()).isEqualTo("390111");
    }

    @Test
    void aChunkNeedsItsHeader() throws Exception {
        JsonNode data = client.query("select seq8() from table(generator(rowcount => 100000))")
                .path("data");
        String url = data.at("/chunks/0/url").asText();
        Map.Entry<String, JsonNode> header =
                data.path("chunkHeaders").properties().iterator().next();
        assertThat(client.send("GET", url, NOTHING).statusCode()).isEqualTo(403);
        assertThat(client.send(
                                "GET",
                                url,
                                NOTHING,
                                header.getKey(),
                                header.getValue().asText())
                        .body())
                .startsWith("[\"")
                .endsWith("\"]");
    }

    @Test
    void aPresignedUrlStoresOneFileInItsOwnStage() throws Exception {
        String url = client.query("put file://rows.csv @%t")
                .at("/data/stageInfo/presignedUrl")
                .asText();
        byte[] content = "7\n".getBytes(StandardCharsets.UTF_8);
        assertThat(client.send("PUT", url.replace("rows.csv", "..%2Frows.csv"), content)
                        .statusCode())
                .isEqualTo(400);
        assertThat(client.send("PUT", "/files/guess/rows.csv", content).statusCode())
                .isEqualTo(403);
        assertThat(client.send("PUT", url, content).statusCode()).isEqualTo(200);
        assertThat(client.send("GET", url, NOTHING).statusCode()).isEqualTo(404);
        client.query("copy into t");
        assertThat(client.query("select a from t").at("/data/rowset")).hasToString("[[\"7\"]]");
    }

    @Test
    void refusesABodyThatUnpacksPastTheLimit() throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(new byte[2 << 20]);
        }
        String login = "/session/v1/login-request";
        assertThat(client.send("POST", login, packed.toByteArray(), "Content-Encoding", "gzip")
                        .body())
                .contains("limit of 1 MiB");
        assertThat(client.send("POST", login, "{".getBytes(StandardCharsets.UTF_8))
                        .statusCode())
                .isEqualTo(400);
        assertThat(client.send("GET", "/health/ready", NOTHING).statusCode()).isEqualTo(200);
    }
}
