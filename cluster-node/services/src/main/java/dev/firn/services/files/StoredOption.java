package dev.firn.services.files;

import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.services.access.NewObjects;
import dev.firn.services.definition.PropertyNames;
import dev.firn.sql.command.Option;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** An option of a stage, a file format or a table's stage, as a property in the catalog. */
public record StoredOption(List<String> values, Map<String, List<String>> nested) {
    public static final String FILE_FORMAT = "FILE_FORMAT";
    public static final String TABLE_FILE_FORMAT = "STAGE_FILE_FORMAT";
    public static final String URL = "URL";
    static final String CREDENTIALS = "CREDENTIALS";
    static final String COPY_OPTIONS = "COPY_OPTIONS";

    public static StoredOption of(Option option) {
        Map<String, List<String>> nested = new TreeMap<>();
        option.nested().forEach(part -> nested.put(part.name(), part.values()));
        return new StoredOption(option.values(), nested);
    }

    /** Whether an object of that kind keeps that option in this form. */
    public static boolean isKept(ObjectKind kind, String name) {

        return switch (kind) {
            case FILE_FORMAT -> !name.equals(PropertyNames.COMMENT) && !NewObjects.isOfAccess(name);
            case STAGE -> Set.of(FILE_FORMAT, URL, CREDENTIALS, COPY_OPTIONS).contains(name);
            default -> kind == ObjectKind.TABLE && name.equals(TABLE_FILE_FORMAT);
        };
    }

    public static Optional<StoredOption> in(Map<String, String> properties, String name) {
        return Optional.ofNullable(properties.get(name)).map(json -> StoredJson.read(json, StoredOption.class));
    }

    public String text() {
        return String.join(", ", values);
    }
}
