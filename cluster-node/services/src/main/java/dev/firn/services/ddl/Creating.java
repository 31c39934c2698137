package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.commit.Change;
import dev.firn.reclusterer.key.ClusteringKey;
import dev.firn.services.access.NewObjects;
import dev.firn.services.access.Privilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.control.UseCommand;
import dev.firn.services.files.StageResolver;
import dev.firn.services.result.Status;
import dev.firn.services.sequence.Counter;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.Create;
import dev.firn.sql.command.Option;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What all CREATE statements share: the name and its place, options, OR REPLACE and IF NOT EXISTS. */
final class Creating {
    private final StatementContext context;
    private final Create.Header header;
    private final ObjectKind kind;
    private final Map<String, String> properties = new HashMap<>();
    private boolean copiesGrants;
    private @Nullable CatalogObject model;

    Creating(StatementContext context, Create.Header header) {
        this.context = context;
        this.header = header;
        this.kind = Names.kind(header.type());
        for (Option option : header.options()) {
            boolean isKey = kind == ObjectKind.TABLE && option.name().equals(Create.CLUSTER_BY);
            if (option.name().equals(Create.COPY_GRANTS)) {
                copiesGrants = true;
            } else if (!isKey && (kind != ObjectKind.SEQUENCE || !Counter.takes(option))) {
                properties.put(option.name(), ObjectSettings.value(kind, option));
            }
        }
        new StageResolver(context).check(kind, properties);
        boolean allowed = switch (header.lifetime()) {
            case PERMANENT -> true;
            case TRANSIENT -> kind.hasRetention();
            case TEMPORARY ->
                kind == ObjectKind.TABLE
                        || kind == ObjectKind.VIEW
                        || kind == ObjectKind.FUNCTION
                        || kind == ObjectKind.STAGE
                        || kind == ObjectKind.FILE_FORMAT;
        };
        if (!allowed) {
            throw header.name().position().unsupported(header.lifetime() + " " + kind);
        }
    }

    /** What the options set. The caller may add to it. */
    Map<String, String> properties() {
        return properties;
    }

    /** Adds the clustering key that the statement declares, now that the columns are known. */
    Optional<ClusteringKey> declareKey(List<TableColumn> columns) {
        Optional<ClusteringKey> key = header.options().stream()
                .filter(option -> option.name().equals(Create.CLUSTER_BY))
                .reduce((_, last) -> last)
                .map(option -> ClusteringKey.define(option.values(), columns));
        key.ifPresent(declared -> properties.put(ClusteringKey.PROPERTY, declared.stored()));
        return key;
    }

    /** Names the object that it is a clone or likeness of. COPY GRANTS takes that one's, unless another is replaced. */
    void modelOn(CatalogObject source) {
        model = source;
    }

    /** The schema, as the statement's snapshot has it. */
    CatalogObject parent() {
        return context.names().parentOfNew(kind, header.name(), header.lifetime() == Create.Lifetime.TEMPORARY);
    }

    /** The object of this name at the statement's snapshot. */
    Optional<CatalogObject> existing() {
        boolean temporary = header.lifetime() == Create.Lifetime.TEMPORARY;
        return context.snapshot()
                .catalog()
                .find(
                        parent().id(),
                        kind,
                        header.name().last(),
                        temporary ? context.session().id() : Catalog.NO_SESSION)
                .filter(found -> temporary == (found.persistence() == Persistence.TEMPORARY));
    }

    /** The outcome, if an existing object settles it before any costly work. */
    Optional<Outcome> settledEarly() {
        return existing().filter(this::keeps).map(_ -> outcome(Optional.empty()));
    }

    private boolean keeps(CatalogObject occupant) {
        if (occupant.kind() != kind || !(header.orReplace() || header.ifNotExists())) {
            throw ErrorCode.ALREADY_EXISTS.error("SQL compilation error:\nObject '%s' already exists%s."
                    .formatted(occupant.name(), occupant.kind() == kind ? "" : " as " + occupant.kind()));
        }
        return header.ifNotExists();
    }

    Outcome create(List<TableColumn> columns) {
        declareKey(columns);
        return outcome(commit((change, spec) -> change.draft().create(spec.withColumns(columns))));
    }

    /** Gives the new object, or nothing if IF NOT EXISTS found one. {@code make} runs once the name is free. */
    Optional<CatalogObject> commit(BiFunction<Change, ObjectSpec, CatalogObject> make) {
        if (header.lifetime() == Create.Lifetime.TEMPORARY) {
            context.session().noteTemporaryObject();
        }
        Optional<CatalogObject> created = context.change((change, names) -> {
            ObjectSpec spec = new ObjectSpec(
                    kind,
                    names.parentOfNew(kind, header.name(), header.lifetime() == Create.Lifetime.TEMPORARY)
                            .id(),
                    header.name().last(),
                    Persistence.valueOf(header.lifetime().name()),
                    List.of(),
                    properties);
            Optional<CatalogObject> occupant = change.draft().occupant(spec);
            if (occupant.filter(this::keeps).isPresent()) {
                return Optional.empty();
            }
            occupant.ifPresent(old -> change.draft()
                    .drop(names.rights().require(Privilege.OWNERSHIP, old).id()));
            CatalogObject made = change.catalog().get(make.apply(change, spec).id());
            return Optional.of(NewObjects.adopt(
                    change.draft(), made, names.rights(), copiesGrants ? occupant.orElse(model) : null));
        });
        if (created.isPresent() && (kind == ObjectKind.DATABASE || kind == ObjectKind.SCHEMA)) {
            UseCommand.use(context.session(), context.node().metadata().catalog(), header.type(), header.name());
        }
        return created;
    }

    Outcome outcome(Optional<CatalogObject> created) {
        String name = header.name().last();
        return Status.of(
                StatementKind.DDL,
                created.isEmpty()
                        ? name + " already exists, statement succeeded."
                        : kind.title() + " " + name + " successfully created.");
    }
}
