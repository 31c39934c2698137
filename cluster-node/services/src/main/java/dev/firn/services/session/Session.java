package dev.firn.services.session;

import dev.firn.functions.expression.Expr.Literal;
import dev.firn.services.access.Identity;
import dev.firn.services.parameter.SessionParameters;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A session's state. Its statements may run side by side. */
public final class Session {
    /** How many query ids, from each end of the session, LAST_QUERY_ID can reach. */
    private static final int QUERY_IDS_KEPT = 1000;

    private final long id;
    private final String user;
    private final String client;
    private final SessionTransaction transaction = new SessionTransaction();
    private final Map<String, Variable> variables = new ConcurrentSkipListMap<>();
    private final List<UUID> firstQueryIds = new ArrayList<>();
    private final Deque<UUID> lastQueryIds = new ArrayDeque<>();
    private volatile Identity identity;
    private volatile Place place = Place.NOWHERE;
    private volatile @Nullable String warehouse;
    private volatile SessionParameters parameters;
    private volatile boolean hasTemporaryObjects;

    /** A value given by SET. */
    public record Variable(String name, Literal value, Instant created, Instant updated) {}

    public Session(long id, String user, String client, Identity identity, SessionParameters parameters) {
        this.identity = identity;
        this.id = id;
        this.user = user;
        this.client = client;
        this.parameters = parameters;
    }

    public long id() {
        return id;
    }

    public String user() {
        return user;
    }

    /** The driver and its version. */
    public String client() {
        return client;
    }

    public String role() {
        return identity.roleName();
    }

    public Identity identity() {
        return identity;
    }

    public void actAs(Identity newIdentity) {
        identity = newIdentity;
    }

    public @Nullable String warehouse() {
        return warehouse;
    }

    public void useWarehouse(@Nullable String name) {
        warehouse = name;
    }

    public Place place() {
        return place;
    }

    public void moveTo(Place newPlace) {
        place = newPlace;
    }

    public SessionParameters parameters() {
        return parameters;
    }

    public synchronized void changeParameters(UnaryOperator<SessionParameters> change) {
        parameters = change.apply(parameters);
    }

    public SessionTransaction transaction() {
        return transaction;
    }

    /** By name, in order. */
    public Map<String, Variable> variables() {
        return variables;
    }

    public boolean hasTemporaryObjects() {
        return hasTemporaryObjects;
    }

    public void noteTemporaryObject() {
        hasTemporaryObjects = true;
    }

    public synchronized void noteFinished(String queryId) {
        UUID id = UUID.fromString(queryId);
        if (firstQueryIds.size() < QUERY_IDS_KEPT) {
            firstQueryIds.add(id);
        } else {
            lastQueryIds.removeLast();
        }
        lastQueryIds.addFirst(id);
    }

    /** Counts from 1 for the first finished statement, or back from -1 for the latest. */
    public synchronized Optional<String> queryId(long index) {
        Collection<UUID> ids = index > 0 ? firstQueryIds : lastQueryIds;
        return index == 0 || index < -QUERY_IDS_KEPT
                ? Optional.empty()
                : ids.stream().skip(Math.abs(index) - 1).findFirst().map(UUID::toString);
    }
}
