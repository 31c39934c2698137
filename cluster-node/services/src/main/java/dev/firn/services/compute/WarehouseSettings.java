package dev.firn.services.compute;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.registry.NearNames;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.sql.command.Option;
import java.util.List;
import java.util.Map;

/** Reads a warehouse's settings from its properties, and checks those that statements give it. */
public record WarehouseSettings(CatalogObject object) {
    /** The warehouse that a new account has. It spans all nodes and never suspends by itself. */
    public static final String DEFAULT_NAME = "COMPUTE_WH";

    public static final String INITIALLY_SUSPENDED = "INITIALLY_SUSPENDED";

    private static final String SIZE = "WAREHOUSE_SIZE";
    private static final String AUTO_SUSPEND = "AUTO_SUSPEND";
    private static final String AUTO_RESUME = "AUTO_RESUME";
    private static final String CONCURRENCY = "MAX_CONCURRENCY_LEVEL";
    private static final String QUEUED_TIMEOUT = "STATEMENT_QUEUED_TIMEOUT_IN_SECONDS";
    private static final String TIMEOUT = "STATEMENT_TIMEOUT_IN_SECONDS";
    private static final String RESERVED_NODES = "RESERVED_NODES";

    /** Clauses that scripts for Snowflake often spell out, with the one value that describes Firn. */
    private static final Map<String, String> FIXED = Map.of(
            "WAREHOUSE_TYPE", "STANDARD",
            "MIN_CLUSTER_COUNT", "1",
            "MAX_CLUSTER_COUNT", "1",
            "SCALING_POLICY", "STANDARD",
            "ENABLE_QUERY_ACCELERATION", "FALSE");

    public static ObjectSpec defaultWarehouse() {
        return ObjectSpec.of(ObjectKind.WAREHOUSE, Catalog.ACCOUNT_ID, DEFAULT_NAME)
                .withProperties(Map.of(SIZE, WarehouseSize.X6LARGE.name(), AUTO_SUSPEND, "0"));
    }

    public static List<WarehouseSettings> all(Catalog catalog) {
        return catalog.list(Catalog.ACCOUNT_ID, ObjectKind.WAREHOUSE, Catalog.NO_SESSION).stream()
                .map(WarehouseSettings::new)
                .toList();
    }

    /** The value to store for an option. */
    public static String validate(Option option) {
        return switch (option.name()) {
            case SIZE -> WarehouseSize.parse(option).name();
            case AUTO_RESUME, INITIALLY_SUSPENDED, "WAIT_FOR_COMPLETION" -> Boolean.toString(option.flag());
            case AUTO_SUSPEND -> option.value().equals("NULL") ? "0" : atLeast(0, option);
            case QUEUED_TIMEOUT, TIMEOUT -> atLeast(0, option);
            case CONCURRENCY -> atLeast(1, option);
            case RESERVED_NODES -> String.join("\n", option.values());
            default -> {
                if (!option.value().equalsIgnoreCase(FIXED.get(option.name()))) {
                    throw option.position().unsupported(option.name() + " = " + option.value());
                }
                yield option.value();
            }
        };
    }

    /** The property that UNSET removes. */
    public static String property(String name) {
        List<String> names =
                List.of(SIZE, AUTO_SUSPEND, AUTO_RESUME, CONCURRENCY, QUEUED_TIMEOUT, TIMEOUT, RESERVED_NODES);
        if (!names.contains(name)) {
            throw ErrorCode.INVALID_VALUE.error("SQL compilation error:\ninvalid property '" + name
                    + "' for a warehouse." + NearNames.hint(name, names));
        }
        return name;
    }

    private static String atLeast(long least, Option option) {
        if (option.number() < least || option.number() > Integer.MAX_VALUE) {
            throw option.position()
                    .error(
                            ErrorCode.INVALID_VALUE,
                            option.name() + " must be from " + least + " to " + Integer.MAX_VALUE + ".");
        }
        return Long.toString(option.number());
    }

    public long id() {
        return object.id();
    }

    public String name() {
        return object.name();
    }

    public WarehouseSize size() {
        return WarehouseSize.valueOf(object.properties().getOrDefault(SIZE, WarehouseSize.XSMALL.name()));
    }

    /** 0 for never, as for the two timeouts. */
    public int autoSuspendSeconds() {
        return number(AUTO_SUSPEND, 600);
    }

    public boolean autoResumes() {
        return Boolean.parseBoolean(object.properties().getOrDefault(AUTO_RESUME, "true"));
    }

    public int concurrency() {
        return number(CONCURRENCY, 8);
    }

    public int queuedTimeoutSeconds() {
        return number(QUEUED_TIMEOUT, 0);
    }

    public int timeoutSeconds() {
        return number(TIMEOUT, 0);
    }

    public List<String> reservedNodes() {
        return object.properties().getOrDefault(RESERVED_NODES, "").lines().toList();
    }

    private int number(String property, int otherwise) {
        String value = object.properties().get(property);
        return value == null ? otherwise : Integer.parseInt(value);
    }
}
