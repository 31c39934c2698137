package dev.firn.services.show;

import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.engine.format.FileFormat;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.files.StageResolver;
import dev.firn.services.files.StoredOption;
import dev.firn.services.result.Report;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** SHOW and DESCRIBE for stages and file formats. Credentials are never shown. */
final class FileListings {
    private FileListings() {}

    static Outcome stages(Selection selection) {
        Report<CatalogObject> report = inSchema(selection)
                .text("url", stage -> url(stage).orElse(""))
                .text(
                        "has_credentials",
                        stage -> ContainerListings.yesNo(stage.properties().containsKey("CREDENTIALS")))
                .fixed("has_encryption_key", "N")
                .text("owner", selection::owner)
                .text("comment", Selection::comment)
                .fixed("region", null)
                .text(
                        "type",
                        stage -> (url(stage).isPresent() ? "EXTERNAL" : "INTERNAL")
                                + (stage.persistence() == Persistence.TEMPORARY ? " TEMPORARY" : ""));
        return selection.outcome(report, selection.within(ObjectKind.STAGE), CatalogObject::name);
    }

    static Outcome formats(Selection selection) {
        Report<CatalogObject> report = inSchema(selection)
                .text(
                        "type",
                        format -> FileFormat.of(StageResolver.optionsOf(format.properties()))
                                .type())
                .text("owner", selection::owner)
                .text("comment", Selection::comment)
                .text("format_options", FileListings::asJson);
        return selection.outcome(report, selection.within(ObjectKind.FILE_FORMAT), CatalogObject::name);
    }

    /** The options that were set. */
    static Outcome describe(CatalogObject object) {
        List<List<String>> rows = new ArrayList<>();
        for (String name : new TreeSet<>(object.properties().keySet())) {
            if (StoredOption.isKept(object.kind(), name) && !name.equals("CREDENTIALS")) {
                StoredOption option = StoredOption.in(object.properties(), name).orElseThrow();
                option.nested()
                        .forEach((part, values) -> rows.add(List.of("STAGE_" + name, part, String.join(", ", values))));
                if (option.nested().isEmpty()) {
                    rows.add(List.of(
                            name.equals(StoredOption.URL) ? "STAGE_LOCATION" : "STAGE_" + name, name, option.text()));
                }
            }
        }
        Report<List<String>> report = new Report<>();
        if (object.kind() == ObjectKind.STAGE) {
            report.text("parent_property", row -> row.get(0));
        }
        return report.text("property", row -> row.get(1))
                .fixed("property_type", "String")
                .text("property_value", row -> row.get(2))
                .outcome(StatementKind.DESCRIBE, rows);
    }

    private static Report<CatalogObject> inSchema(Selection selection) {
        return ObjectListings.named()
                .text("database_name", selection::databaseName)
                .text("schema_name", selection::parentName);
    }

    private static Optional<String> url(CatalogObject stage) {
        return StoredOption.in(stage.properties(), StoredOption.URL).map(StoredOption::text);
    }

    private static String asJson(CatalogObject format) {
        VariantBuilder options = new VariantBuilder().beginObject();
        StageResolver.optionsOf(format.properties()).forEach((name, values) -> {
            if (name.equals("NULL_IF")) {
                values.forEach(options.addText(name).beginArray()::addText);
                options.endArray();
            } else {
                options.addText(name).addText(values.getFirst());
            }
        });
        return new JsonPrinter(ZoneOffset.UTC)
                .compact(options.endObject().view())
                .toString();
    }
}
