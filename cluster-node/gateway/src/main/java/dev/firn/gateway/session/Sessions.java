package dev.firn.gateway.session;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.gateway.http.Refusal;
import dev.firn.gateway.http.Replies;
import dev.firn.gateway.http.Request;
import dev.firn.gateway.http.Secrets;
import dev.firn.services.api.ClientSession;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The sessions that logged in to this node, found by their tokens. */
public final class Sessions {
    public static final String RESULT_TOKEN_HEADER = "X-Firn-Result-Token";

    private static final int MAX_SESSIONS = 10_000;
    private static final String TOKEN_PREFIX = "Snowflake Token=\"";

    private final Map<String, Client> byHandle = new ConcurrentHashMap<>();
    private final String nodeId;
    private final InstantSource clock;

    public Sessions(String nodeId, InstantSource clock) {
        this.nodeId = nodeId;
        this.clock = clock;
    }

    Client open(ClientSession session, String driver, Map<String, String> loginParameters) {
        if (byHandle.size() >= MAX_SESSIONS) {
            session.close();
            throw ErrorCode.LIMIT_EXCEEDED.error("This node already has its limit of " + MAX_SESSIONS + " sessions.");
        }
        Client client = new Client(Secrets.ofNode(nodeId), session, driver, loginParameters, clock);
        byHandle.put(client.handle(), client);
        return client;
    }

    public Client bySessionToken(Request request) {
        String token = bearerToken(request);
        Client client = find(token).orElseThrow(Sessions::gone);
        if (!client.acceptsSessionToken(token)) {
            throw new Refusal(Replies.failure("390112", "The session token has expired and must be renewed."));
        }
        client.touch();
        return client;
    }

    /** Accepts the session's token even when it has expired. */
    Client byLatestSessionToken(Request request) {
        String token = bearerToken(request);
        return find(token)
                .filter(client -> Secrets.match(client.sessionToken(), token))
                .orElseThrow(Sessions::gone);
    }

    Client byMasterToken(Request request) {
        String token = bearerToken(request);
        Client client = find(token).orElseThrow(Sessions::gone);
        if (!Secrets.match(client.masterToken(), token)) {
            throw new Refusal(Replies.failure("390115", "The master token is not valid. Log in again."));
        }
        client.touch();
        return client;
    }

    public Client byResultToken(Request request) {
        String token = request.header(RESULT_TOKEN_HEADER);
        Client client = find(token)
                .filter(found -> Secrets.match(found.resultToken(), token))
                .orElseThrow(() -> new Refusal(403, "The session that may read this result has ended."));
        client.touch();
        return client;
    }

    void close(Client client) {
        if (byHandle.remove(client.handle(), client)) {
            client.session().close();
        }
    }

    public void closeIdle() {
        byHandle.values().stream().filter(Client::isIdle).forEach(this::close);
    }

    public void closeAll() {
        byHandle.values().forEach(this::close);
    }

    private Optional<Client> find(String token) {
        return Optional.ofNullable(byHandle.get(token.split(":", 2)[0])).filter(client -> !client.isIdle());
    }

    private static String bearerToken(Request request) {
        String header = request.header("Authorization");
        if (header.length() <= TOKEN_PREFIX.length() || !header.startsWith(TOKEN_PREFIX)) {
            throw new Refusal(Replies.failure("390104", "The request has no session token. Log in first."));
        }
        return header.substring(TOKEN_PREFIX.length(), header.length() - 1);
    }

    private static Refusal gone() {
        return new Refusal(Replies.failure("390111", "Session no longer exists. Log in again."));
    }
}
