package dev.firn.server.load;

import java.io.PrintStream;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A one-line bar that is redrawn on a terminal, and absent elsewhere. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final int REDRAW_MILLIS = 100;
    private static final String CLEAR_LINE = "\r\u001B[K";

    private final @Nullable PrintStream terminal;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final long start = System.nanoTime();
    private String step = "";
    private double done;
    private double underWay;
    private boolean closed;

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer is shut down.
    Progress(@Nullable PrintStream terminal) {
        this.terminal = terminal;
        timer.scheduleAtFixedRate(this::draw, REDRAW_MILLIS, REDRAW_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Begins a step that takes the whole from one fraction to another. */
    synchronized void begin(String name, double from, double to) {
        step = name.replaceAll("\\p{Cntrl}", "?");
        done = from;
        underWay = to;
    }

    /** How far a step has come is not known, so a mark moves through its part of the bar. */
    private synchronized void draw() {
        if (terminal != null && !closed) {
            long millis = (System.nanoTime() - start) / 1_000_000;
            int filled = (int) (done * WIDTH);
            StringBuilder bar = new StringBuilder("#".repeat(filled) + "-".repeat(WIDTH - filled));
            int span = Math.max(1, (int) (underWay * WIDTH) - filled);
            bar.setCharAt(Math.min(WIDTH - 1, filled + (int) (millis / REDRAW_MILLIS % span)), '>');
            terminal.printf(Locale.ROOT, "%s[%s] %5.1f s  %.34s", CLEAR_LINE, bar, millis / 1000.0, step);
            terminal.flush();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        timer.shutdownNow();
        if (terminal != null) {
            terminal.print(CLEAR_LINE);
            terminal.flush();
        }
    }
}
