package dev.firn.ops.loadtest;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Sends operations when they are due, whether or not earlier ones have returned, and times each from when it was due.
 * So a stall shows in the percentiles of everything that it held up.
 */
final class Driver {
    /** An operation that has waited this long for a free session is given up, as its user would. */
    private static final double MOST_LATE_SECONDS = 30;

    private static final int MOST_WAITING = 1_000_000;
    private static final Duration LAST_OPERATIONS = Duration.ofMinutes(2);
    private static final int PROGRESS_LINES = 20;

    /** The codes of a server that is too busy: past a limit, out of memory, or a wait that timed out. */
    private static final Set<Integer> REFUSALS = Set.of(190_002, 190_003, 625, 630);

    private final Target target;
    private final Workload workload;
    private final Mix mix;
    private final Schedule schedule;
    private final Outcomes outcomes;
    private final Gauges gauges;

    /** Fair, so that all sessions take turns. */
    private final BlockingQueue<Due> waiting = new ArrayBlockingQueue<>(MOST_WAITING, true);

    private volatile long zero;

    /** No operation tells a session to stop. */
    private record Due(@Nullable Operation operation, double time) {}

    Driver(Target target, Workload workload, Mix mix, Schedule schedule, Outcomes outcomes, Gauges gauges) {
        this.target = target;
        this.workload = workload;
        this.mix = mix;
        this.schedule = schedule;
        this.outcomes = outcomes;
        this.gauges = gauges;
    }

    void run(int sessionCount) throws SQLException, InterruptedException {
        System.out.println("Opening " + sessionCount + " sessions on " + target);
        List<Thread> sessions = new ArrayList<>();
        for (int index = 0; index < sessionCount; index++) {
            int number = index;
            Connection connection = workload.connect(number);
            sessions.add(Thread.ofPlatform().name("session-" + number).daemon().start(() -> serve(number, connection)));
        }
        zero = System.nanoTime() + TimeUnit.SECONDS.toNanos(schedule.warmUp());
        try (ScheduledExecutorService watcher = Executors.newScheduledThreadPool(2)) {
            long progressEvery = Math.max(10, schedule.seconds() / PROGRESS_LINES);
            var _ = watcher.scheduleAtFixedRate(
                    () -> gauges.sample(now()), schedule.warmUp(), Math.max(2, schedule.step()), TimeUnit.SECONDS);
            var _ = watcher.scheduleAtFixedRate(this::printProgress, progressEvery, progressEvery, TimeUnit.SECONDS);
            gauges.collectGarbageDuring(schedule, watcher);
            send();
            watcher.shutdownNow();
        }
        for (int index = 0; index < sessionCount; index++) {
            waiting.put(new Due(null, 0));
        }
        Instant deadline = Instant.now().plus(LAST_OPERATIONS);
        for (Thread session : sessions) {
            if (!session.join(Duration.between(Instant.now(), deadline))) {
                outcomes.note(Outcomes.Result.FAILED, new IllegalStateException("An operation never returned"));
            }
        }
    }

    private void send() throws InterruptedException {
        List<Operation> deck = mix.deck();
        int dealt = 0;
        for (double time = -schedule.warmUp(); time < schedule.seconds(); time = schedule.next(time)) {
            while (now() < time) {
                LockSupport.parkNanos((long) ((time - now()) * 1e9));
            }
            waiting.put(new Due(deck.get(dealt++ % deck.size()), time));
        }
    }

    private void serve(int number, Connection first) {
        Connection connection = first;
        try {
            for (Due due = waiting.take(); due.operation() != null; due = waiting.take()) {
                Outcomes.Result result = Outcomes.Result.NOT_SENT;
                if (now() - due.time() < MOST_LATE_SECONDS) {
                    try {
                        connection = connection == null ? workload.connect(number) : connection;
                        workload.run(due.operation(), connection);
                        result = Outcomes.Result.RIGHT;
                    } catch (Workload.WrongAnswer wrong) {
                        result = outcomes.note(Outcomes.Result.WRONG, wrong);
                    } catch (SQLException | RuntimeException e) {
                        boolean refused = e instanceof SQLException error && REFUSALS.contains(error.getErrorCode());
                        result = outcomes.note(refused ? Outcomes.Result.REFUSED : Outcomes.Result.FAILED, e);
                        // The session may be gone, or be left in a transaction or another schema.
                        close(connection);
                        connection = null;
                    }
                }
                outcomes.add(due.operation(), due.time(), now(), result);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } finally {
            close(connection);
        }
    }

    private static void close(@Nullable Connection connection) {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException _) {
            // Its node is gone, which the operations have shown.
        }
    }

    private double now() {
        return (System.nanoTime() - zero) / 1e9;
    }

    private void printProgress() {
        String phase = now() < 0 ? "warming up" : Math.round(now()) + " of " + schedule.seconds() + " s";
        System.out.println(phase + ": " + outcomes.totals() + ", " + waiting.size() + " waiting for a session");
    }
}
