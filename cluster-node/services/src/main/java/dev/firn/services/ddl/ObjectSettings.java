package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.metadata.catalog.CatalogDraft;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Expiry;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.serial.StoredJson;
import dev.firn.services.compute.WarehouseSettings;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.files.StoredOption;
import dev.firn.services.parameter.Parameter;
import dev.firn.services.parameter.Parameters;
import dev.firn.sql.command.Option;
import dev.firn.sql.command.Settings;

/** Checks what CREATE and ALTER ... SET put among an object's properties: its comment and its parameters. */
final class ObjectSettings {
    private static final int LONGEST_COMMENT = 65_536;

    private ObjectSettings() {}

    /** The value to store. */
    static String value(ObjectKind kind, Option option) {
        if (StoredOption.isKept(kind, option.name())) {
            return StoredJson.write(StoredOption.of(option));
        } else if (option.name().equals(Expiry.PROPERTY) && kind.hasRetention()) {
            return Lifetimes.parse(option).toString();
        } else if (!option.name().equals(PropertyNames.COMMENT)) {

            return kind == ObjectKind.WAREHOUSE
                    ? WarehouseSettings.validate(option)
                    : parameter(kind, option.name()).validate(option.value());
        } else if (option.value().length() > LONGEST_COMMENT) {
            throw ErrorCode.LIMIT_EXCEEDED.error("A comment can have at most " + LONGEST_COMMENT + " characters.");
        }
        return option.value();
    }

    static void apply(CatalogDraft draft, CatalogObject object, Settings settings) {
        settings.set().forEach(option -> draft.setProperty(object.id(), option.name(), value(object.kind(), option)));
        for (String name : settings.unset()) {
            draft.setProperty(
                    object.id(),
                    name.equals(PropertyNames.COMMENT)
                                    || name.equals(Expiry.PROPERTY)
                                    || StoredOption.isKept(object.kind(), name)
                            ? name
                            : property(object.kind(), name),
                    null);
        }
    }

    private static String property(ObjectKind kind, String name) {
        return kind == ObjectKind.WAREHOUSE
                ? WarehouseSettings.property(name)
                : parameter(kind, name).name();
    }

    private static Parameter parameter(ObjectKind kind, String name) {
        if (kind == ObjectKind.ACCOUNT) {
            return Parameters.named(name);
        } else if (!kind.hasRetention()) {
            throw ErrorCode.UNSUPPORTED.error(
                    "SQL compilation error:\nUnsupported feature 'setting " + name + " on a " + kind + "'.");
        }
        return Parameters.named(name, Parameter.Scope.OBJECT);
    }
}
