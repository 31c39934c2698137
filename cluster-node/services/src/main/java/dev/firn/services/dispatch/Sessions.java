package dev.firn.services.dispatch;

import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.lease.TableLock;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.services.access.Identity;
import dev.firn.services.api.ClientSession;
import dev.firn.services.api.Execution;
import dev.firn.services.api.Login;
import dev.firn.services.compute.WarehouseSettings;
import dev.firn.services.control.UseCommand;
import dev.firn.services.parameter.SessionParameters;
import dev.firn.services.security.UserProperties;
import dev.firn.services.session.Place;
import dev.firn.services.session.Session;
import dev.firn.services.session.SessionTransaction;
import dev.firn.services.statement.Node;
import dev.firn.sql.command.ObjectType;
import dev.firn.sql.parser.ParseOptions;
import dev.firn.sql.parser.Parser;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A node's open sessions. */
public final class Sessions implements AutoCloseable {
    private static final Duration MOST_IDLE_WHILE_BLOCKING = Duration.ofMinutes(5);
    private static final Duration MOST_IDLE = Duration.ofHours(4);

    private final Node node;
    private final Set<LocalSession> open = ConcurrentHashMap.newKeySet();

    public Sessions(Node node) {
        this.node = node;
    }

    public ClientSession open(Identity identity, Login login) {
        Catalog catalog = node.metadata().catalog();
        SessionParameters parameters =
                new SessionParameters(catalog.get(Catalog.ACCOUNT_ID).properties()).withKnown(login.parameters());
        CatalogObject user = catalog.get(identity.userId());
        Map<String, String> defaults = user.properties();
        boolean allRoles = defaults.containsKey(UserProperties.DEFAULT_SECONDARY_ROLES);
        Session session = new Session(
                node.metadata().newId(),
                user.name(),
                login.client(),
                identity.withSecondaryRoles(allRoles),
                parameters);
        if (login.role() != null && !login.role().isEmpty()) {
            UseCommand.use(session, catalog, ObjectType.ROLE, Parser.name(login.role(), ParseOptions.DEFAULT));
        } else if (identity.limitRoleId() != 0) {
            session.actAs(session.identity().withRole(catalog.get(identity.limitRoleId())));
        } else {
            useIfItExists(session, catalog, ObjectType.ROLE, defaults.get(UserProperties.DEFAULT_ROLE));
        }
        String warehouse = defaults.getOrDefault(UserProperties.DEFAULT_WAREHOUSE, WarehouseSettings.DEFAULT_NAME);
        useIfItExists(
                session, catalog, ObjectType.WAREHOUSE, isGiven(login.warehouse()) ? login.warehouse() : warehouse);
        String namespace = defaults.getOrDefault(UserProperties.DEFAULT_NAMESPACE, "");
        if (isGiven(login.database())) {
            useIfItExists(session, catalog, ObjectType.DATABASE, login.database());
        } else if (!namespace.isEmpty()) {
            boolean onlyDatabase = Parser.name(namespace, ParseOptions.DEFAULT).isSimple();
            useIfItExists(session, catalog, onlyDatabase ? ObjectType.DATABASE : ObjectType.SCHEMA, namespace);
        }
        useIfItExists(session, catalog, ObjectType.SCHEMA, login.schema());
        LocalSession client = new LocalSession(node, session, open::remove);
        open.add(client);
        return client;
    }

    private static boolean isGiven(@Nullable String name) {
        return name != null && !name.isEmpty();
    }

    /** A misspelt schema must not leave the session in PUBLIC, where its tables would go unnoticed. */
    private static void useIfItExists(Session session, Catalog catalog, ObjectType type, @Nullable String name) {
        try {
            if (name != null && !name.isEmpty()) {
                UseCommand.use(session, catalog, type, Parser.name(name, ParseOptions.DEFAULT));
            }
        } catch (FirnException _) {
            session.moveTo(new Place(session.place().database(), null));
        }
    }

    public void abortAbandonedTransactions() {
        for (LocalSession client : open) {
            SessionTransaction transaction = client.session().transaction();
            Transaction current = transaction.open();
            Duration idle = client.idleTime();
            if (current != null && idle.compareTo(MOST_IDLE) > 0) {
                transaction.abort("it was idle for " + MOST_IDLE.toHours() + " hours");
            } else if (current != null && idle.compareTo(MOST_IDLE_WHILE_BLOCKING) > 0 && blocksAnother(current)) {
                transaction.abort("it was idle for " + MOST_IDLE_WHILE_BLOCKING.toMinutes()
                        + " minutes while another waited for it");
            }
        }
    }

    private boolean blocksAnother(Transaction transaction) {
        List<TableLock> locks = node.metadata().locks();
        Set<Long> wanted = locks.stream()
                .filter(lock -> !lock.held())
                .map(TableLock::tableId)
                .collect(Collectors.toSet());
        return locks.stream()
                .anyMatch(lock -> lock.transactionId() == transaction.id() && wanted.contains(lock.tableId()));
    }

    @Override
    public void close() {
        node.executions().running().forEach(Execution::cancel);
        open.forEach(LocalSession::close);
    }
}
