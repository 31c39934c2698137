package dev.firn.metadata.accounting;

import dev.firn.metadata.catalog.CatalogObject;

/** The bytes that a table pays for. Over all tables, each file counts once. */
public record TableStorage(CatalogObject table, long active, long timeTravel, long retainedForClone, long failsafe) {
    public long total() {
        return active + timeTravel + retainedForClone + failsafe;
    }

    TableStorage plus(TableStorage other) {
        return new TableStorage(
                table,
                active + other.active,
                timeTravel + other.timeTravel,
                retainedForClone + other.retainedForClone,
                failsafe + other.failsafe);
    }
}
