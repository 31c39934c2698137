package dev.firn.gateway;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.firn.gateway.console.ConsoleFiles;
import dev.firn.gateway.http.Replies;
import dev.firn.gateway.http.Response;
import dev.firn.gateway.http.Router;
import dev.firn.gateway.query.QueryEndpoints;
import dev.firn.gateway.session.SessionEndpoints;
import dev.firn.gateway.session.Sessions;
import dev.firn.gateway.stage.Uploads;
import dev.firn.services.api.SqlService;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's one port. It stands on the JDK's HTTP server, which answers a small request in a third of Pekko HTTP's time
 * and starts half a second sooner. Each request has a thread, on which its endpoint may block.
 */
public final class Gateway implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);
    private static final String MAX_CONNECTIONS = "4096";
    private static final int BACKLOG = 1024;

    static {
        // The JDK's server takes its settings from system properties alone.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("jdk.httpserver.maxConnections", MAX_CONNECTIONS);
        System.setProperty("sun.net.httpserver.maxIdleConnections", MAX_CONNECTIONS);
        System.setProperty("sun.net.httpserver.maxReqTime", "3600");
    }

    private final HttpServer server;
    private final ExecutorService handlers = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("firn-http-", 1).daemon().factory());
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("firn-http-sweeper").daemon().factory());
    private final Sessions sessions;
    private final Uploads uploads;
    private final Router router;

    /**
     * Starts serving.
     *
     * @param scratch holds the parts of uploads in progress
     */
    public Gateway(SqlService service, InetSocketAddress address, Path scratch, InstantSource clock)
            throws IOException {
        sessions = new Sessions(clock);
        uploads = new Uploads(service, scratch, clock);
        SessionEndpoints logins = new SessionEndpoints(service, sessions);
        QueryEndpoints queries = new QueryEndpoints(sessions, uploads);
        router = new Router()
                .add("POST", "/queries/v1/query-request", queries::submit)
                .add("POST", "/queries/v1/abort-request", queries::cancelRequest)
                .add("GET", "/queries/([^/]+)/result", queries::poll)
                .add("POST", "/queries/([^/]+)/abort-request", queries::cancelQuery)
                .add("GET", "/monitoring/queries/([^/]+)", queries::status)
                .add("GET", "/results/([^/]+)/(arrow|json)/(\\d{1,9})-(\\d{1,9})", queries::chunk)
                .add("POST", "/session/v1/login-request", logins::login)
                .add("POST", "/session/token-request", logins::renew)
                .add("POST", "/session/heartbeat", logins::heartbeat)
                .add("POST", "/session", logins::logout)
                .add("POST", "/telemetry/send", _ -> Replies.success())
                .add("GET", "/metrics", _ -> Response.of("text/plain; version=0.0.4; charset=utf-8", service.metrics()))
                .add("GET", "/health/ready", _ -> Response.text(200, "ready"));
        uploads.addRoutes(router);
        ConsoleFiles.addRoutes(router);

        server = HttpServer.create(address, BACKLOG);
        server.setExecutor(handlers);
        server.createContext("/", this::serve);
        server.start();
        var _ = sweeper.scheduleWithFixedDelay(this::sweep, 1, 1, TimeUnit.MINUTES);
    }

    public InetSocketAddress address() {
        return server.getAddress();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            router.respond(exchange).send(exchange);
        }
    }

    private void sweep() {
        try {
            sessions.closeIdle();
            uploads.forgetExpired();
        } catch (RuntimeException failure) {
            LOG.warn("Could not clear idle sessions and uploads", failure);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        sweeper.shutdownNow();
        sessions.closeAll();
        handlers.shutdown();
    }
}
