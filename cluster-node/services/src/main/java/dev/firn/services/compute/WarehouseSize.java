package dev.firn.services.compute;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.sql.command.Option;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The sizes, each twice as many nodes as the one before. */
public enum WarehouseSize {
    XSMALL("X-Small", 1),
    SMALL("Small", 2),
    MEDIUM("Medium", 4),
    LARGE("Large", 8),
    XLARGE("X-Large", 16),
    X2LARGE("2X-Large", 32),
    X3LARGE("3X-Large", 64),
    X4LARGE("4X-Large", 128),
    X5LARGE("5X-Large", 256),
    X6LARGE("6X-Large", 512);

    private final String label;
    private final int nodes;

    WarehouseSize(String label, int nodes) {
        this.label = label;
        this.nodes = nodes;
    }

    public String label() {
        return label;
    }

    public int nodes() {
        return nodes;
    }

    static WarehouseSize parse(Option option) {
        String word =
                option.value().toUpperCase(Locale.ROOT).replace("XXX", "X3").replace("XX", "X2");
        return Arrays.stream(values())
                .filter(size -> size.name().equals(word.replace("-", "")) || size.label.equalsIgnoreCase(word))
                .findAny()
                .orElseThrow(() -> option.position()
                        .error(
                                ErrorCode.INVALID_VALUE,
                                "Invalid WAREHOUSE_SIZE '" + option.value() + "'. The sizes are " + List.of(values())
                                        + "."));
    }
}
