package dev.firn.gateway;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.firn.gateway.api.SqlApi;
import dev.firn.gateway.console.ConsoleFiles;
import dev.firn.gateway.forward.Forwarder;
import dev.firn.gateway.forward.Peers;
import dev.firn.gateway.http.Replies;
import dev.firn.gateway.http.Response;
import dev.firn.gateway.http.Router;
import dev.firn.gateway.query.QueryEndpoints;
import dev.firn.gateway.session.SessionEndpoints;
import dev.firn.gateway.session.Sessions;
import dev.firn.gateway.stage.Transfers;
import dev.firn.services.api.SqlService;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's door for clients. It stands on the JDK's HTTP server, which answers a small request in a third of Pekko HTTP's time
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

    private final List<HttpServer> servers = new CopyOnWriteArrayList<>();
    private final Drain drain = new Drain();
    private final @Nullable Peers peers;
    private final ExecutorService handlers = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("firn-http-", 1).daemon().factory());
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("firn-http-sweeper").daemon().factory());
    private final Sessions sessions;
    private final Transfers transfers;
    private final Router router;

    /**
     * Serves nobody until it is told where to listen.
     *
     * @param peers null on a node that can have none
     * @param scratch holds the parts of uploads in progress
     */
    public Gateway(SqlService service, @Nullable Peers peers, Path scratch, InstantSource clock) {
        this.peers = peers;
        String nodeId = peers == null ? "0" : peers.selfId();
        Response unavailable = Response.text(503, "This node is stopping.");
        Response sessionEnded =
                Replies.failure("390111", "This node is stopping, and the session with it. Log in again.");
        sessions = new Sessions(nodeId, clock);
        transfers = new Transfers(service, nodeId, scratch, clock);
        SessionEndpoints logins = new SessionEndpoints(service, sessions);
        QueryEndpoints queries = new QueryEndpoints(sessions, transfers);
        SqlApi api = new SqlApi(service);
        router = new Router()
                .add("POST", "/queries/v1/query-request", drain.refusing(sessionEnded, queries::submit))
                .add("POST", "/queries/v1/abort-request", queries::cancelRequest)
                .add("GET", "/queries/([^/]+)/result", drain.awaited(queries::poll))
                .add("POST", "/queries/([^/]+)/abort-request", queries::cancelQuery)
                .add("GET", "/monitoring/queries/([^/]+)", queries::status)
                .add("GET", "/results/([^/]+)/(arrow|json)/(\\d{1,9})-(\\d{1,9})", drain.awaited(queries::chunk))
                .add("POST", "/session/v1/login-request", drain.refusing(unavailable, logins::login))
                .add("POST", "/session/token-request", logins::renew)
                .add("POST", "/session/heartbeat", logins::heartbeat)
                .add("POST", "/session", logins::logout)
                .add("POST", SqlApi.PATH, drain.refusing(unavailable, api::submit))
                .add("GET", SqlApi.PATH + "/([^/]+)", api::status)
                .add("POST", SqlApi.PATH + "/([^/]+)/cancel", api::cancel)
                .add("POST", "/telemetry/send", _ -> Replies.success())
                .add("GET", "/metrics", _ -> Response.of("text/plain; version=0.0.4; charset=utf-8", service.metrics()))
                .add("GET", "/health/ready", drain.refusing(unavailable, _ -> Response.text(200, "ready")));
        transfers.addRoutes(router);
        ConsoleFiles.addRoutes(router);
        var _ = sweeper.scheduleWithFixedDelay(this::sweep, 1, 1, TimeUnit.MINUTES);
    }

    /** Serves clients there, with TLS unless that is null. Gives the address with its port filled in. */
    public InetSocketAddress listen(InetSocketAddress address, @Nullable SSLContext tls) throws IOException {
        Forwarder forwarder = peers == null ? null : new Forwarder(peers);
        return start(tls == null ? HttpServer.create() : secureServer(tls, false), address, forwarder);
    }

    /** Serves the requests that other members forward, and only members. */
    public void listenToPeers(InetSocketAddress address) throws IOException {
        start(secureServer(Objects.requireNonNull(peers).tls(), true), address, null);
    }

    private static HttpServer secureServer(SSLContext tls, boolean mutual) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = tls.getDefaultSSLParameters();
                parameters.setNeedClientAuth(mutual);
                connection.setSSLParameters(parameters);
            }
        });
        return server;
    }

    private InetSocketAddress start(HttpServer server, InetSocketAddress address, @Nullable Forwarder forwarder)
            throws IOException {
        try {
            server.bind(address, BACKLOG);
        } catch (IOException failure) {
            server.stop(0);
            String place = address.getHostString() + ":" + address.getPort();
            throw new IOException("Cannot listen on " + place + ": " + failure.getMessage() + ".", failure);
        }
        server.setExecutor(handlers);
        server.createContext("/", exchange -> {
            try (exchange) {
                Response response = forwarder == null ? router.respond(exchange) : forwarder.respond(exchange, router);
                response.send(exchange);
            }
        });
        server.start();
        servers.add(server);
        return server.getAddress();
    }

    /** Refuses logins and statements from now on, and waits for those in progress. */
    public void drain(Duration limit) throws InterruptedException {
        drain.run(limit);
    }

    private void sweep() {
        try {
            sessions.closeIdle();
            transfers.forgetExpired();
        } catch (RuntimeException failure) {
            LOG.warn("Could not clear idle sessions and uploads", failure);
        }
    }

    @Override
    public void close() {
        servers.forEach(server -> server.stop(0));
        sweeper.shutdownNow();
        sessions.closeAll();
        handlers.shutdown();
    }
}
