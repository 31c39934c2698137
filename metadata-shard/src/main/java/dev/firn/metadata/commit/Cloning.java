package dev.firn.metadata.commit;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Expiry;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.version.TimeTravel;
import dev.firn.metadata.version.TimeTravel.Moment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Clones an object and what it holds. Names, columns and rows are those of one commit; properties are today's. */
final class Cloning {
    private final Ledger ledger;
    private final CatalogDraft draft;
    private final TimeTravel timeTravel;
    private final @Nullable Moment moment;
    private final boolean skipExpired;
    private final Catalog then;
    private Predicate<CatalogObject> wanted = _ -> true;

    Cloning(Ledger ledger, CatalogDraft draft, TimeTravel timeTravel, @Nullable Moment moment, boolean skipExpired) {
        this.ledger = ledger;
        this.draft = draft;
        this.timeTravel = timeTravel;
        this.moment = moment;
        this.skipExpired = skipExpired;
        this.then = moment == null ? ledger.catalog() : ledger.catalog().at(moment.commit());
    }

    Cloning only(Predicate<CatalogObject> contents) {
        wanted = contents;
        return this;
    }

    CatalogObject run(CatalogObject source, ObjectSpec target) {
        if (source.persistence() != Persistence.PERMANENT && draft.persistence(target) == Persistence.PERMANENT) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "SQL compilation error:\nTransient object cannot be cloned to a permanent object.");
        }
        if (moment != null
                && source.kind() != ObjectKind.TABLE
                && !then.get(source.id()).isLive()) {
            throw timeTravel.unavailable(source, moment);
        }
        return copy(source, target);
    }

    private CatalogObject copy(CatalogObject source, ObjectSpec target) {
        Map<String, String> properties =
                new HashMap<>(Retention.fitted(source.properties(), draft.persistence(target)));
        properties.remove(Expiry.PROPERTY);
        properties.putAll(target.properties());
        CatalogObject clone = draft.createClone(
                target.withColumns(then.get(source.id()).columns()).withProperties(properties), source);
        ledger.sql()
                .update(
                        "INSERT INTO sequence_values SELECT ?, column_id, last_value FROM sequence_values WHERE object_id = ?",
                        clone.id(),
                        source.id());
        if (source.kind() == ObjectKind.TABLE) {
            new References(ledger, draft.catalog(), clone).copy(source.id(), then.commit());
        }
        for (CatalogObject child : then.children(source.id()).toList()) {
            CatalogObject today = ledger.catalog().get(child.id());
            if (child.isLive()
                    && child.persistence() != Persistence.TEMPORARY
                    && wanted.test(today)
                    && isReadable(today)) {
                copy(
                        today,
                        ObjectSpec.of(child.kind(), clone.id(), child.name()).withPersistence(child.persistence()));
            }
        }
        return clone;
    }

    private boolean isReadable(CatalogObject object) {
        if (moment == null || object.kind() != ObjectKind.TABLE || timeTravel.isReadable(object, moment)) {
            return true;
        }
        if (skipExpired) {
            return false;
        }
        throw timeTravel.unavailable(object, moment);
    }
}
