package dev.firn.compactor;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * An actor that has some blocking work done over and over, one turn at a time. It keeps no state, so a restart loses
 * nothing: each turn looks afresh at what is due.
 */
final class Chore {
    sealed interface Command {}

    /** Ends a rest early. */
    record Wake() implements Command {}

    private record Start() implements Command {}

    private record Finished(boolean more) implements Command {}

    private record Failed(Throwable cause) implements Command {}

    private Chore() {}

    /** {@code turn} gives whether more is waiting. If not, or if it fails, the actor rests before the next. It stops with the executor. */
    static Behavior<Command> create(BooleanSupplier turn, Duration rest, ExecutorService blocking) {
        return Behaviors.setup(context -> Behaviors.withTimers(timers -> {
            timers.startSingleTimer(new Start(), rest);
            return Behaviors.receiveMessage(command -> {
                switch (command) {
                    case Start _
                    when blocking.isShutdown() -> {
                        return Behaviors.stopped();
                    }
                    case Start _ ->
                        context.pipeToSelf(
                                CompletableFuture.supplyAsync(turn::getAsBoolean, blocking),
                                (more, failure) -> failure == null ? new Finished(more) : new Failed(failure));
                    case Wake _ -> {
                        if (timers.isTimerActive(new Start())) {
                            timers.startSingleTimer(new Start(), Duration.ZERO);
                        }
                    }
                    case Finished(boolean more) -> timers.startSingleTimer(new Start(), more ? Duration.ZERO : rest);
                    case Failed(Throwable cause) -> {
                        context.getLog().warn("Background work failed, and will be tried again", cause);
                        timers.startSingleTimer(new Start(), rest);
                    }
                }
                return Behaviors.same();
            });
        }));
    }
}
