package dev.firn.ops.bench;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Clients that work at the same time. */
final class Together {
    /** One client's work. Clients are counted from 0. */
    interface Work {
        void run(Connection connection, int client) throws SQLException;
    }

    private Together() {}

    /** Has each engine's clients do the work, in turn, and closes them. */
    static List<Times> time(Settings settings, List<Engines> clients, Work work) throws SQLException {
        try {
            return Times.alternately(
                    settings,
                    () -> run(clients.stream().map(Engines::firn).toList(), work),
                    () -> run(clients.stream().map(Engines::duckDb).toList(), work));
        } finally {
            for (Engines client : clients) {
                client.close();
            }
        }
    }

    private static void run(List<Connection> clients, Work work) throws SQLException {
        try (ExecutorService threads = Executors.newFixedThreadPool(clients.size())) {
            List<Future<Integer>> running = IntStream.range(0, clients.size())
                    .mapToObj(client -> threads.submit(() -> {
                        work.run(clients.get(client), client);
                        return client;
                    }))
                    .toList();
            for (Future<Integer> client : running) {
                client.get();
            }
        } catch (ExecutionException | InterruptedException failure) {
            throw new SQLException(failure.getMessage(), failure);
        }
    }
}
