package dev.firn.services.files;

import dev.firn.engine.format.FileFormat;
import dev.firn.engine.load.StageAddress;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.services.access.Privilege;
import dev.firn.services.session.Place;
import dev.firn.services.stage.ExternalStages;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.StageCommand;
import dev.firn.sql.parser.Parser;
import dev.firn.sql.syntax.QualifiedName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The one way from the name of a stage or a file format to the thing itself. */
public record StageResolver(StatementContext context, Names names) {
    private static final String FORMAT_NAME = "FORMAT_NAME";

    /** What a statement does with a stage's files. */
    public enum Use {
        READ,
        WRITE
    }

    public StageResolver(StatementContext context) {
        this(context, context.names());
    }

    public Stage stage(StageCommand.Location location, Use use) {
        CatalogObject owner = switch (location.owner()) {
            case TABLE -> names.get(ObjectKind.TABLE, location.name());
            case STAGE -> {
                CatalogObject stage = names.visible(ObjectKind.STAGE, location.name());
                Privilege internal = use == Use.READ ? Privilege.READ : Privilege.WRITE;
                yield names.rights().require(url(stage.properties()) == null ? internal : Privilege.USAGE, stage);
            }
            case USER -> names.catalog().get(context.session().identity().userId());
        };
        StageAddress address = address(owner.id(), owner.properties());
        return new Stage(owner, address, context.node().stages().at(address));
    }

    public StageCommand.Location location(String text) {
        return Parser.location(text, context.parseOptions());
    }

    private static @Nullable String url(Map<String, String> properties) {
        return StoredOption.in(properties, StoredOption.URL)
                .map(url -> ExternalStages.asFolder(url.text()))
                .orElse(null);
    }

    private static StageAddress address(long ownerId, Map<String, String> properties) {
        Map<String, String> credentials = new HashMap<>();
        StoredOption.in(properties, StoredOption.CREDENTIALS)
                .ifPresent(stored ->
                        stored.nested().forEach((name, values) -> credentials.put(name, String.join("", values))));
        return new StageAddress(ownerId, url(properties), credentials);
    }

    /** The format that a statement gives, or else the stage's, or else the table's, or else CSV. */
    public FileFormat format(@Nullable StoredOption given, Stage stage, @Nullable CatalogObject table) {
        if (given != null) {
            return FileFormat.of(formatOptions(given));
        }
        return FileFormat.of(storedFormat(stage.owner(), StoredOption.FILE_FORMAT)
                .or(() -> storedFormat(stage.owner(), StoredOption.TABLE_FILE_FORMAT))
                .or(() -> table == null ? Optional.empty() : storedFormat(table, StoredOption.TABLE_FILE_FORMAT))
                .orElse(Map.of()));
    }

    /** PURGE removes files, so it takes what REMOVE does. */
    public void requireRemoval(Stage stage) {
        if (stage.owner().kind() == ObjectKind.STAGE && url(stage.owner().properties()) == null) {
            names.rights().require(Privilege.WRITE, stage.owner());
        }
    }

    /** A format's name in an object's definition is looked up from that object's schema. */
    private Optional<Map<String, List<String>>> storedFormat(CatalogObject object, String property) {
        return StoredOption.in(object.properties(), property)
                .map(stored -> new StageResolver(
                                context, new Names(names.rights(), names.sessionId(), Place.of(names.path(object))))
                        .formatOptions(stored));
    }

    /** Reads {@code name}, {@code (FORMAT_NAME = name ...)} or {@code (options)}. Options beside a name override its own. */
    private Map<String, List<String>> formatOptions(StoredOption clause) {
        Map<String, List<String>> own = new HashMap<>(clause.nested());
        List<String> name = clause.values().isEmpty() ? own.remove(FORMAT_NAME) : clause.values();
        if (name == null) {
            return own;
        }
        QualifiedName format = Parser.name(String.join(".", name), context.parseOptions());
        Map<String, List<String>> all = optionsOf(
                names.get(ObjectKind.FILE_FORMAT, format, Privilege.USAGE).properties());
        all.putAll(own);
        return all;
    }

    /** The options among a file format's properties. */
    public static Map<String, List<String>> optionsOf(Map<String, String> properties) {
        Map<String, List<String>> options = new TreeMap<>();
        for (String name : properties.keySet()) {
            if (StoredOption.isKept(ObjectKind.FILE_FORMAT, name)) {
                StoredOption.in(properties, name).ifPresent(stored -> options.put(name, stored.values()));
            }
        }
        return options;
    }

    /** Fails if an object of that kind could not be used with those properties. */
    public void check(ObjectKind kind, Map<String, String> properties) {
        if (kind == ObjectKind.FILE_FORMAT) {
            FileFormat.of(optionsOf(properties));
            return;
        }
        StoredOption.in(
                        properties,
                        kind == ObjectKind.STAGE ? StoredOption.FILE_FORMAT : StoredOption.TABLE_FILE_FORMAT)
                .filter(format -> format.values().isEmpty() && !format.nested().containsKey(FORMAT_NAME))
                .ifPresent(format -> FileFormat.of(format.nested()));
        if (kind == ObjectKind.STAGE && url(properties) != null) {
            context.node().stages().at(address(Catalog.ACCOUNT_ID, properties));
        }
    }
}
