package dev.firn.services;

import dev.firn.columnar.store.MeteredStore;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.compactor.Maintenance;
import dev.firn.compactor.rewrite.JobRunner;
import dev.firn.compactor.rewrite.Pace;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.memory.MemoryBudget;
import dev.firn.engine.pipeline.Workers;
import dev.firn.metadata.Metadata;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.reclusterer.Reclustering;
import dev.firn.services.access.Privilege;
import dev.firn.services.access.Roles;
import dev.firn.services.api.ClientSession;
import dev.firn.services.api.Login;
import dev.firn.services.api.SqlService;
import dev.firn.services.cluster.PeerActor;
import dev.firn.services.cluster.Peers;
import dev.firn.services.compute.WarehouseSettings;
import dev.firn.services.compute.Warehouses;
import dev.firn.services.dispatch.Sessions;
import dev.firn.services.history.Executions;
import dev.firn.services.insert.SharedInserts;
import dev.firn.services.monitor.ClusterMetrics;
import dev.firn.services.monitor.NodeMetrics;
import dev.firn.services.monitor.StorageMetrics;
import dev.firn.services.reuse.ResultCache;
import dev.firn.services.sample.SampleTables;
import dev.firn.services.security.Users;
import dev.firn.services.sequence.SequenceCache;
import dev.firn.services.stage.AllStages;
import dev.firn.services.stage.ExternalStages;
import dev.firn.services.stage.Stages;
import dev.firn.services.statement.Node;
import dev.firn.warehouse.Warehouse;
import dev.firn.warehouse.cache.WarehouseCache;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorSystem;

/** Builds everything on a node that lies behind the gateway, and takes it down again. */
public final class NodeServices implements SqlService, AutoCloseable {
    private static final Duration TIMEOUT_CHECKS = Duration.ofMillis(200);
    private static final Duration IDLE_CHECKS = Duration.ofSeconds(10);

    /** A property of the account, so that what a user has dropped is not made again at the next start. */
    private static final String FURNISHED = "FURNISHED";

    private final Metadata metadata;
    private final Workers workers;
    private final Warehouse warehouse;
    private final WarehouseCache cache;
    private final Stages stages;
    private final ExternalStages externalStages;
    private final Users users;
    private final Maintenance maintenance;
    private final Sessions sessions;
    private final NodeMetrics metrics = new NodeMetrics();
    private final Upkeep upkeep = new Upkeep();

    /**
     * What a node is given.
     *
     * @param nodeName the same at each start, and unlike any other member's
     * @param localFolder for what a restart may lose, such as spilled rows
     * @param queryMemoryBytes the budget that all running queries share
     * @param externalStages the URLs under which stages may be made
     * @param firstAdminPassword asked only if there is no user yet
     */
    public record Settings(
            String nodeName,
            Path localFolder,
            long cacheBytes,
            long queryMemoryBytes,
            int workerThreads,
            List<String> externalStages,
            Supplier<String> firstAdminPassword) {}

    private NodeServices(
            ActorSystem<?> system, Metadata metadata, ObjectStore objects, Clock clock, Settings settings) {
        this.metadata = metadata;
        externalStages = new ExternalStages(settings.externalStages());
        users = new Users(metadata, clock);
        users.createAdmin(settings.firstAdminPassword());
        furnish(metadata);
        workers = new Workers(
                settings.workerThreads(),
                new MemoryBudget(settings.queryMemoryBytes()),
                settings.localFolder().resolve("spill"));
        cache = new WarehouseCache(settings.localFolder().resolve("cache"), settings.cacheBytes());
        Storage storage = new Storage(objects, cache);
        stages = new Stages(objects, clock);
        AllStages allStages = new AllStages(stages, externalStages);
        warehouse = new Warehouse(system, workers, storage, metadata::newFileKey, allStages);
        Executions executions = new Executions(clock);
        metrics.add(new ClusterMetrics(system)::register);
        metrics.add(new StorageMetrics(metadata, clock)::register);
        metrics.watch(executions, workers.memory(), settings.localFolder());
        maintenance = new Maintenance(
                metadata,
                new JobRunner(workers, storage, metadata::newFileKey),
                new Pace(() -> !executions.running().isEmpty()),
                List.of(new Reclustering(metadata)),
                gone -> stages.clear(gone.id()),
                clock);
        maintenance.start(system);
        Peers peers = new Peers(system);
        Warehouses warehouses = new Warehouses(metadata, peers, clock, storage::clear);
        ResultCache results =
                new ResultCache(metadata.cachedResults(), () -> peers.members().size() > 1, clock);
        Node node = new Node(
                metadata,
                objects,
                warehouse,
                warehouses,
                peers,
                results,
                workers,
                allStages,
                new SequenceCache(metadata),
                new SharedInserts(warehouse),
                executions,
                maintenance,
                metrics,
                clock);
        sessions = new Sessions(node);
        peers.serve(PeerActor.create(
                executions, new LocalAnswers(system, node, storage, clock.instant()), workers.threads()));

        warehouses.tick();
        upkeep.every(Warehouses.TICK, "suspend idle warehouses", warehouses::tick);
        upkeep.every(TIMEOUT_CHECKS, "enforce timeouts", executions::expire);
        upkeep.every(IDLE_CHECKS, "abort idle transactions", sessions::abortAbandonedTransactions);
        upkeep.every(ResultCache.SHARING_INTERVAL, "share cached results", results::share);
        upkeep.every(ResultCache.TRIM_INTERVAL, "drop expired results", results::trim);
    }

    /** Gives a new account its warehouse and the sample database. */
    private static void furnish(Metadata metadata) {
        Predicate<Catalog> isFurnished =
                catalog -> catalog.get(Catalog.ACCOUNT_ID).properties().containsKey(FURNISHED);
        if (!isFurnished.test(metadata.catalog())) {
            metadata.change(Origin.system("Create the default warehouse and the sample database"), change -> {
                if (!isFurnished.test(change.catalog())) {
                    long warehouse = change.draft()
                            .create(WarehouseSettings.defaultWarehouse())
                            .id();
                    Roles.allow(change.draft(), warehouse, Privilege.USAGE, Roles.PUBLIC);
                    SampleTables.declare(change.draft());
                }
                return change.draft().setProperty(Catalog.ACCOUNT_ID, FURNISHED, "true");
            });
        }
    }

    /** The caller closes the actor system and the stores, after closing this. */
    public static NodeServices start(
            ActorSystem<?> system, MetadataStore store, ObjectStore objectStore, Clock clock, Settings settings) {
        ObjectStore objects = new MeteredStore(objectStore);
        Metadata metadata = Metadata.start(system, store, objects, clock, settings.nodeName());
        try {
            return new NodeServices(system, metadata, objects, clock, settings);
        } catch (RuntimeException e) {
            metadata.close();
            throw e;
        }
    }

    @Override
    public Optional<ClientSession> login(Login login) {
        return users.authenticate(login).map(identity -> sessions.open(identity, login));
    }

    @Override
    public void upload(String location, String fileName, boolean overwrite, InputStream content) {
        stages.write(Stages.Folder.parse(location), fileName, overwrite, content);
    }

    @Override
    public List<String> stagedFileNames(String location) {
        Stages.Folder folder = Stages.Folder.parse(location);
        return stages.list(folder.tableId(), folder.path()).stream()
                .map(file -> file.name().substring(folder.path().length()))
                .toList();
    }

    @Override
    public byte[] metrics() {
        return metrics.scrape();
    }

    public Maintenance maintenance() {
        return maintenance;
    }

    @Override
    public void close() {
        upkeep.close();
        sessions.close();
        maintenance.close();
        workers.close();
        warehouse.close();
        cache.close();
        externalStages.close();
        metadata.close();
    }
}
