package dev.firn.ops.loadtest;

/** One thing that a session does, in one or more statements. */
enum Operation {
    POPULAR_RANGE("Sum, one of ten ranges"),
    RANGE("Sum, any range"),
    LOOK_UP("Look up an order"),
    TOP_TEN("Top ten of a day"),
    INSERT("Insert a row"),
    COUNT_EVENTS("Count the inserts"),
    UPDATE("Update 1% and commit"),
    AUDIT("Audit the updates"),
    BUILD("Clone, change, drop");

    private final String label;

    Operation(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }
}
