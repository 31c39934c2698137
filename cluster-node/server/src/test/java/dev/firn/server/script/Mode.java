package dev.firn.server.script;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A way of running a script that must not change its answers. */
enum Mode {
    DEFAULT("", Map.of()),
    TINY(" max_partition_rows = 3", Map.of()),
    UNPRUNED("", Map.of("ENABLE_PRUNING", "false")),
    SPILL("", Map.of("FORCE_SPILL", "true")),
    CLUSTER(" max_partition_rows = 3", Map.of("FORCE_DISTRIBUTION", "true"));

    final String databaseOptions;
    private final Map<String, String> sessionParameters;

    Mode(String databaseOptions, Map<String, String> sessionParameters) {
        this.databaseOptions = databaseOptions;
        this.sessionParameters = sessionParameters;
    }

    static Set<Mode> parse(String names) {
        return Arrays.stream(names.split(","))
                .map(name -> valueOf(name.strip().toUpperCase(Locale.ROOT)))
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(Mode.class)));
    }

    /** Unlike a login, ALTER SESSION refuses a parameter that it does not know. */
    String[] sessionSetup() {
        return sessionParameters.entrySet().stream()
                .map(parameter -> "alter session set " + parameter.getKey() + " = " + parameter.getValue())
                .toArray(String[]::new);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
