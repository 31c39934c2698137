package dev.firn.ops.loadtest;

import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.TemporaryFolder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fails on a wrong answer or an error. A statement that a busy server refuses is counted, and is no failure. */
@Command(
        name = "loadtest",
        description = "Drive a server at a fixed rate, check every answer, and write a report with plots.",
        footer = {
            "%nMixes:",
            "  dashboards  Sums over ranges of days, look-ups and top tens",
            "  ingest      Single-row inserts, and counts of them",
            "  nightly     Updates of a scattered 1%% of a table, in transactions",
            "  ci          Clone a schema, change the clone, check it and drop it",
            "  all         All of these together"
        },
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        sortOptions = false)
public final class LoadTestCommand implements Callable<Integer> {
    private static final String PASSWORD_VARIABLE = "FIRN_PASSWORD";
    private static final long MOST_OPERATIONS = 20_000_000;
    private static final int MOST_SESSIONS = 5000;

    /** A heap of one size, touched at the start, leaves only native memory to change the process's size. */
    private static final List<String> NODE_OPTIONS = List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");

    @Option(names = "--mix", paramLabel = "MIX", description = "What to run.")
    private Mix mix = Mix.ALL;

    @Option(names = "--sessions", paramLabel = "N", description = "Sessions, spread over the nodes.")
    private int sessions = 20;

    @Option(names = "--rate", paramLabel = "N", description = "Operations a second, over all sessions.")
    private double rate = 50;

    @Option(names = "--seconds", paramLabel = "N", description = "How long to measure.")
    private int seconds = 60;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "Time before that, in which the rate rises from nothing.")
    private int warmUp = 30;

    @Option(names = "--surge", paramLabel = "FACTOR", description = "Multiplies the rate during the second quarter.")
    private double surge = 1;

    @Option(names = "--rows", paramLabel = "N", description = "Rows in the table of orders.")
    private int rows = 1_000_000;

    @Option(names = "--nodes", paramLabel = "N", description = "Nodes to start in a temporary folder, without --url.")
    private int nodes = 1;

    @Option(
            names = "--url",
            paramLabel = "URL",
            split = ",",
            description = "Running nodes to use, with ADMIN's password in " + PASSWORD_VARIABLE
                    + ". The test makes a database and drops it.")
    private List<URI> urls = new ArrayList<>();

    @Option(names = "--report", paramLabel = "FILE", description = "The page to write.")
    private Path report = Path.of("firn-loadtest.html");

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        validate();
        // Better to learn now than after half an hour that the report cannot be written.
        Files.write(report, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        if (!urls.isEmpty()) {
            String password = Optional.ofNullable(System.getenv(PASSWORD_VARIABLE))
                    .orElseThrow(
                            () -> new IOException("With --url, set " + PASSWORD_VARIABLE + " to ADMIN's password."));
            return run(new Target(urls, password, List.of()));
        }
        try (TemporaryFolder data = new TemporaryFolder("firn-loadtest");
                NodeProcess started = nodes == 1
                        ? new NodeProcess(data.path(), NODE_OPTIONS, List.of())
                        : NodeProcess.cluster(data.path(), nodes, NODE_OPTIONS)) {
            List<Long> pids = ProcessHandle.current()
                    .descendants()
                    .filter(process -> process.children().findAny().isEmpty())
                    .map(ProcessHandle::pid)
                    .toList();
            return run(new Target(
                    started.urls(),
                    Files.readString(data.path().resolve("admin-password")).strip(),
                    pids));
        }
    }

    private void validate() throws IOException {
        if (sessions < 1
                || sessions > MOST_SESSIONS
                || nodes < 1
                || seconds < 1
                || warmUp < 0
                || !(rate > 0)
                || !(surge >= 1)) {
            throw new IOException("--sessions must be from 1 to " + MOST_SESSIONS
                    + "; --nodes, --seconds and --surge at least 1; --rate above 0.");
        } else if (rows < Orders.DAYS || rows % Orders.DAYS != 0) {
            throw new IOException("--rows must be a multiple of " + Orders.DAYS + ".");
        } else if (rate * surge * ((long) seconds + warmUp) > MOST_OPERATIONS) {
            throw new IOException("A test can send at most " + MOST_OPERATIONS + " operations.");
        } else if (urls.stream().anyMatch(url -> url.getHost() == null)) {
            throw new IOException("Write each --url like http://127.0.0.1:8765.");
        }
    }

    private int run(Target target) throws IOException, SQLException, InterruptedException {
        Schedule schedule = new Schedule(rate, surge, warmUp, seconds);
        Outcomes outcomes = new Outcomes();
        Gauges gauges = new Gauges(target);
        gauges.requireReachable();
        System.out.printf(Locale.ROOT, "Loading %,d orders%n", rows);
        try (Workload workload = new Workload(target, rows)) {
            new Driver(target, workload, mix, schedule, outcomes, gauges).run(sessions);
            workload.checkAtEnd(outcomes);
        }
        String title = String.format(
                Locale.ROOT,
                "Mix %s: %d sessions on %d node(s), %.0f operations a second for %d s%s",
                mix.name().toLowerCase(Locale.ROOT),
                sessions,
                target.urls().size(),
                rate,
                seconds,
                surge > 1 ? ", times " + surge + " in the second quarter" : "");
        Findings findings = new Findings(title, schedule, outcomes, gauges);
        System.out.println(findings.text());
        Files.writeString(report, new ReportPage(findings).html());
        System.out.println("Report: " + report.toAbsolutePath());
        return outcomes.hasFailures() ? 1 : 0;
    }
}
