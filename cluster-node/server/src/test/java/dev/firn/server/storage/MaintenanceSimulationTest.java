package dev.firn.server.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.backup.Verification;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.server.support.BareNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Months of random statements on a whole node, while the compactor and the reclusterer work on real rows. Statements
 * arrive in the middle of rewrites and purges, the replies to commits are lost, and the node restarts. For a long run,
 * set the system properties simulation.seeds and simulation.firstSeed.
 */
class MaintenanceSimulationTest {
    private static final Duration LIFETIME = Duration.ofDays(120);
    private static final Duration BETWEEN_RESTARTS = Duration.ofDays(60);
    private static final int MOST_DEPTH = 8;
    /** A commit and then the attempt to settle it are each tried four times. */
    private static final int WRITES_IN_AN_OUTAGE = 8;

    private Site site;
    private Random random;
    private RandomStatements user;
    private BareNode node;
    private BareNode.Session session;

    static LongStream seeds() {
        long first = Long.getLong("simulation.firstSeed", 1);
        return LongStream.range(first, first + Integer.getInteger("simulation.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void backgroundWorkChangesNoAnswerAndLeavesNoFile(long seed, @TempDir Path folder) throws Exception {
        random = new Random(seed);
        try (Site opened = new Site(folder)) {
            site = opened;
            user = new RandomStatements(site, random);
            for (Instant end = now().plus(LIFETIME); now().isBefore(end); ) {
                try (var _ = start()) {
                    for (Instant restart = now().plus(BETWEEN_RESTARTS); now().isBefore(restart); ) {
                        workAndRest();
                    }
                }
            }
            assertThat(site.metadata.<List<String>>read(
                            sql -> sql.list("SELECT DISTINCT rewrite FROM commit_statements", row -> row.getString(1))))
                    .contains("COMPACT", "RECLUSTER");
            try (var _ = start()) {
                session.run("drop database d");
                awaitEmptyStore();
            }
        }
    }

    private BareNode start() throws IOException {
        node = site.start();
        session = node.login();
        session.run("create database if not exists d");
        session.run("use database d");
        session.run("alter session set use_cached_result = false");
        user.use(session);
        return node;
    }

    private void workAndRest() throws InterruptedException, ExecutionException {
        for (int count = random.nextInt(10); count >= 0; count--) {
            user.runAny();
        }
        site.pass(
                random.nextBoolean()
                        ? Duration.ofMinutes(random.nextInt(3))
                        : Duration.ofHours(1 + random.nextInt(random.nextBoolean() ? 24 : 240)));
        switch (random.nextInt(16)) {
            case 0 -> maintainThrough(WRITES_IN_AN_OUTAGE, random.nextBoolean());
            case 1, 2 -> maintainThrough(1, true);
            case 3, 4, 5, 6, 7 -> maintainAround(user::changeEveryTable);
            default -> maintainAround(user::runAny);
        }
        // Past the rest after a failure, and then for long enough that every table counts as quiet.
        for (int turn = 0; turn < 2; turn++) {
            site.pass(Duration.ofMinutes(1));
            catchUp();
        }
        checkEverything();
    }

    /** The statement runs while the background work is at its first file, or after it if it has none. */
    private void maintainAround(Runnable statement) throws InterruptedException, ExecutionException {
        FutureTask<Void> once = new FutureTask<>(statement, null);
        site.atFile = once;
        catchUp();
        once.run();
        once.get();
    }

    private void maintainThrough(int failedWrites, boolean applied) {
        Thread background = Thread.currentThread();
        site.atFile = new FutureTask<>(() -> site.failWrites(background, failedWrites, applied), null);
        try {
            catchUp();
        } catch (FirnException e) {
            assertThat(e.code()).isIn(ErrorCode.STORAGE_FAILURE, ErrorCode.COMMIT_IN_DOUBT);
        }
        site.atFile = () -> {};
        site.failWrites(background, 0, applied);
    }

    private void checkEverything() {
        // With an empty cache, or a file that is gone could still be read.
        session.run("create or replace warehouse reading");
        List<ModelTable> live = user.matching(table -> table.isLive(now()));
        assertThat(session.run("select table_name from information_schema.tables where table_schema = 'PUBLIC'"))
                .containsExactlyInAnyOrderElementsOf(
                        live.stream().map(table -> List.<Object>of(table.name)).toList());
        for (ModelTable table : live) {
            user.check(table, "", table.rows());
            table.history(now()).forEach((time, rows) -> user.check(table, RandomStatements.at(time), rows));
            if (table.reclusters) {
                assertThat((BigDecimal) session.run("select system$clustering_depth('" + table.name + "')::int")
                                .getFirst()
                                .getFirst())
                        .isLessThanOrEqualTo(BigDecimal.valueOf(MOST_DEPTH));
            }
        }
        assertThat(Verification.run(site.metadata, site.objects, site.clock).problems())
                .isEmpty();
    }

    /** Purge waits for the node's lease to tell of the end of its statements, which it does once a second. */
    private void awaitEmptyStore() throws InterruptedException {
        for (int tries = 0; tries < 100 && !site.objects.list(NodeLease.FILES).isEmpty(); tries++) {
            site.pass(Duration.ofDays(4));
            catchUp();
            Thread.sleep(100);
        }
        assertThat(site.objects.list(NodeLease.FILES)).isEmpty();
    }

    private void catchUp() {
        node.services().maintenance().catchUp();
    }

    private Instant now() {
        return site.clock.instant();
    }
}
