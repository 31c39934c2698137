package dev.firn.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in ops/monitoring, against a real Prometheus that scrapes a working cluster. */
class MonitoringTest {
    private static final Path ROOT = Path.of(System.getProperty("firn.root"));
    private static final Path MONITORING = ROOT.resolve("ops/monitoring");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SECRET = "confidential";

    @Test
    void alertsFireWhenTheyShould() throws Exception {
        promtool("", "check", "config", MONITORING.resolve("prometheus.yml").toString());
        promtool("", "test", "rules", MONITORING.resolve("alerts-test.yml").toString());
    }

    @Test
    void everyAlertHasTestsAndARunbookEntry() throws IOException {
        List<String> alerts = found("(?<=alert: )\\w+", MONITORING.resolve("alerts.yml"));
        assertThat(found("(?<=alertname: )\\w+", MONITORING.resolve("alerts-test.yml")))
                .hasSameElementsAs(alerts);
        assertThat(found("(?m)(?<=^## )\\w+", ROOT.resolve("docs/runbook.md"))).isEqualTo(alerts);
    }

    @Test
    void everyDashboardQueryGivesData(@TempDir Path folder) throws Exception {
        Path program = Programs.find("prometheus");
        try (NodeProcess cluster = NodeProcess.cluster(folder.resolve("firn"), 2, TestProcesses.JVM_OPTIONS);
                Connection first = cluster.connect(1);
                Connection second = cluster.connect(2)) {
            Sql.execute(first, "create database " + SECRET, "create table " + SECRET + " (n int, t varchar)");
            Sql.execute(second, "use database " + SECRET);
            String address = "127.0.0.1:" + freePort();
            Process prometheus = startPrometheus(program, folder, address, cluster.urls());
            try {
                List<String> awaited = new ArrayList<>(queries());
                awaited.add("sum(up{job=\"firn\"}) == 2 and min(firn_cluster_members{status=\"up\"}) == 2");
                for (String grows : List.of(
                        "firn_statements_total{type=\"insert\",outcome=\"success\"}",
                        "firn_statements_total{type=\"select\",outcome=\"user_error\"}",
                        "firn_commits_total",
                        "firn_object_store_written_bytes_total",
                        "firn_sharded_actors",
                        "firn_stored_bytes{stage=\"active\"}",
                        "firn_disk_free_bytes")) {
                    awaited.add("sum(" + grows + ") > 0");
                }
                Programs.eventually(Duration.ofSeconds(90), () -> {
                    work(first, second);
                    awaited.removeIf(query -> givesData(address, query));
                    assertThat(awaited).as("queries that gave no data").isEmpty();
                });
            } finally {
                prometheus.destroyForcibly().waitFor();
            }
            try (InputStream page = cluster.url().resolve("/metrics").toURL().openStream()) {
                String metrics = new String(page.readAllBytes(), StandardCharsets.UTF_8);
                assertThat(metrics).doesNotContainIgnoringCase(SECRET);
                promtool(
                        metrics.lines()
                                .filter(line -> line.contains("firn_"))
                                .collect(Collectors.joining("\n", "", "\n")),
                        "check",
                        "metrics");
            }
        }
    }

    private static void work(Connection writer, Connection reader) throws SQLException {
        Sql.execute(writer, "insert into " + SECRET + " values (1, '" + SECRET + "'), (2, 'other')");
        Sql.rows(reader, "select t, sum(n) from " + SECRET + " where n > 1 group by t");
        assertThatThrownBy(() -> Sql.rows(reader, "select t::int from " + SECRET))
                .isInstanceOf(SQLException.class);
    }

    /** Every dashboard's queries, and every metric that an alert names. */
    private static List<String> queries() throws IOException {
        List<String> queries = new ArrayList<>(found("\\b(firn|jvm)_\\w+", MONITORING.resolve("alerts.yml")));
        try (Stream<Path> files = Files.list(MONITORING.resolve("grafana/dashboards"))) {
            for (Path dashboard : files.toList()) {
                List<String> panels = JSON.readTree(dashboard.toFile()).findValuesAsText("expr");
                assertThat(panels).isNotEmpty();
                panels.forEach(query -> queries.add(query.replace("$__rate_interval", "1m")));
            }
        }
        return queries;
    }

    private static Process startPrometheus(Path program, Path folder, String address, List<URI> nodes)
            throws IOException {
        Path config = Files.writeString(
                folder.resolve("prometheus.yml"),
                Files.readString(MONITORING.resolve("prometheus.yml")).replace("15s", "1s"));
        Files.copy(MONITORING.resolve("alerts.yml"), folder.resolve("alerts.yml"));
        Files.writeString(
                folder.resolve("targets.yml"),
                "- targets: "
                        + JSON.writeValueAsString(
                                nodes.stream().map(URI::getAuthority).toList()));
        return new ProcessBuilder(
                        program.toString(),
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("series"),
                        "--web.listen-address=" + address)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("prometheus.log").toFile())
                .start();
    }

    private static boolean givesData(String address, String query) {
        URI url = URI.create(
                "http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, StandardCharsets.UTF_8));
        try (InputStream reply = url.toURL().openStream()) {
            JsonNode series = JSON.readTree(reply).at("/data/result");
            return series.valueStream()
                    .anyMatch(each -> !each.at("/value/1").asText().equals("NaN"));
        } catch (IOException _) {
            return false;
        }
    }

    private static void promtool(String input, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addFirst(Programs.find("promtool").toString());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (OutputStream out = process.getOutputStream()) {
            out.write(input.getBytes(StandardCharsets.UTF_8));
        }
        String output = process.inputReader(StandardCharsets.UTF_8).readAllAsString();
        assertThat(process.waitFor()).as(output).isZero();
    }

    private static List<String> found(String regex, Path file) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(file))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
