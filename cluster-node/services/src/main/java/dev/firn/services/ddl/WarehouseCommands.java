package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.registry.NearNames;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.services.api.Outcome;
import dev.firn.services.cluster.Member;
import dev.firn.services.cluster.PeerProtocol;
import dev.firn.services.compute.NodeChoice;
import dev.firn.services.compute.WarehouseSettings;
import dev.firn.services.compute.Warehouses;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Alter;
import dev.firn.sql.command.Create;
import java.util.List;
import java.util.Optional;

/** CREATE WAREHOUSE, and the forms of ALTER that only a warehouse has. */
public final class WarehouseCommands {
    private WarehouseCommands() {}

    public static Outcome create(StatementContext context, Create.Warehouse create) {
        Creating creating = new Creating(context, create.header());
        boolean suspended = Boolean.parseBoolean(creating.properties().remove(WarehouseSettings.INITIALLY_SUSPENDED));
        Optional<CatalogObject> created = creating.commit((change, spec) -> {
            CatalogObject warehouse = change.draft().create(spec);
            checkReservations(context, change.catalog(), warehouse.id(), List.of());
            return warehouse;
        });
        if (created.isPresent()) {
            context.session().useWarehouse(created.get().name());
            Catalog catalog = context.node().metadata().catalog();
            WarehouseSettings warehouse = new WarehouseSettings(created.get());
            if (!suspended
                    && !NodeChoice.of(
                                    warehouse,
                                    WarehouseSettings.all(catalog),
                                    context.node().peers().members())
                            .isEmpty()) {
                context.node().warehouses().resume(warehouse, catalog);
            }
        }
        return creating.outcome(created);
    }

    /** A node that was reserved before may be down now. A new one must be a member, and free. */
    static void checkReservations(StatementContext context, Catalog catalog, long warehouseId, List<String> before) {
        List<String> members =
                context.node().peers().members().stream().map(Member::name).toList();
        List<WarehouseSettings> others = WarehouseSettings.all(catalog).stream()
                .filter(other -> other.id() != warehouseId)
                .toList();
        for (String node : new WarehouseSettings(catalog.get(warehouseId)).reservedNodes()) {
            Optional<WarehouseSettings> holder = NodeChoice.holder(node, others);
            if (holder.isPresent()) {
                throw ErrorCode.INVALID_VALUE.error("Node '" + node + "' is already reserved for warehouse '"
                        + holder.get().name() + "'.");
            } else if (!members.contains(node) && !before.contains(node)) {
                throw ErrorCode.INVALID_VALUE.error(
                        "There is no node '" + node + "'. SHOW NODES lists them." + NearNames.hint(node, members));
            }
        }
    }

    static void control(StatementContext context, CatalogObject object, Alter.WarehouseAction action) {
        Warehouses warehouses = context.node().warehouses();
        boolean running = warehouses.refresh().containsKey(object.id());
        switch (action) {
            case SUSPEND -> {
                requireState(running, object, "suspended");
                warehouses.suspend(object.id());
            }
            case RESUME, RESUME_IF_SUSPENDED -> {
                requireState(!running || action == Alter.WarehouseAction.RESUME_IF_SUSPENDED, object, "resumed");
                warehouses.resume(
                        new WarehouseSettings(object), context.snapshot().catalog());
            }
            case ABORT_ALL_QUERIES ->
                context.node()
                        .peers()
                        .cancel(new PeerProtocol.Selector(
                                context.execution().queryId(), null, null, null, object.name()));
        }
    }

    private static void requireState(boolean allowed, CatalogObject warehouse, String verb) {
        if (!allowed) {
            throw ErrorCode.INVALID_WAREHOUSE_STATE.error(
                    "Invalid state. Warehouse '%s' cannot be %s: it already is.".formatted(warehouse.name(), verb));
        }
    }
}
