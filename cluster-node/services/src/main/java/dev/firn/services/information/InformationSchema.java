package dev.firn.services.information;

import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.services.access.HeldPrivilege;
import dev.firn.services.api.Outcome;
import dev.firn.services.api.StatementKind;
import dev.firn.services.definition.FunctionDefinition;
import dev.firn.services.definition.PropertyNames;
import dev.firn.services.files.StoredOption;
import dev.firn.services.result.Report;
import dev.firn.services.sequence.Counter;
import dev.firn.services.statement.Names;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.syntax.Position;
import dev.firn.sql.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The views that describe a database's objects. Each shows only what the session's roles can see. */
public final class InformationSchema {
    private static final Map<String, Function<Contents, Outcome.Rows>> VIEWS = Map.ofEntries(
            Map.entry("INFORMATION_SCHEMA_CATALOG_NAME", InformationSchema::catalogName),
            Map.entry("DATABASES", InformationSchema::databases),
            Map.entry("SCHEMATA", InformationSchema::schemata),
            Map.entry("TABLES", TableViews::tables),
            Map.entry("COLUMNS", TableViews::columns),
            Map.entry("VIEWS", InformationSchema::views),
            Map.entry("TABLE_CONSTRAINTS", TableViews::constraints),
            Map.entry("REFERENTIAL_CONSTRAINTS", TableViews::references),
            Map.entry("SEQUENCES", InformationSchema::sequences),
            Map.entry("FUNCTIONS", InformationSchema::functions),
            Map.entry("STAGES", InformationSchema::stages),
            Map.entry("FILE_FORMATS", InformationSchema::fileFormats),
            Map.entry("TABLE_PRIVILEGES", contents -> privileges(contents, "TABLE", ObjectKind.TABLE, ObjectKind.VIEW)),
            Map.entry(
                    "OBJECT_PRIVILEGES",
                    contents -> privileges(
                            contents,
                            "OBJECT",
                            ObjectKind.TABLE,
                            ObjectKind.VIEW,
                            ObjectKind.FUNCTION,
                            ObjectKind.SEQUENCE,
                            ObjectKind.STAGE,
                            ObjectKind.FILE_FORMAT)),
            Map.entry("ENABLED_ROLES", InformationSchema::enabledRoles));

    private InformationSchema() {}

    /** Null when there is no view of that name. */
    public static Outcome.@Nullable Rows view(StatementContext context, String database, String name) {
        Function<Contents, Outcome.Rows> view = VIEWS.get(name);
        if (view == null) {
            return null;
        }
        Names names = context.names();
        CatalogObject named = names.visible(ObjectKind.DATABASE, new QualifiedName(List.of(database), Position.START));
        return view.apply(new Contents(context, names.rights(), named));
    }

    private static Outcome.Rows catalogName(Contents contents) {
        return new Report<CatalogObject>()
                .text("CATALOG_NAME", CatalogObject::name)
                .outcome(StatementKind.SELECT, List.of(contents.database()));
    }

    private static Outcome.Rows databases(Contents contents) {
        Report<CatalogObject> report = new Report<CatalogObject>()
                .text("DATABASE_NAME", CatalogObject::name)
                .text("DATABASE_OWNER", contents::owner);
        return containers(
                contents, report, contents.children(contents.catalog().get(Catalog.ACCOUNT_ID), ObjectKind.DATABASE));
    }

    private static Outcome.Rows schemata(Contents contents) {
        List<CatalogObject> schemas = new ArrayList<>(contents.schemas());
        schemas.add(Names.informationSchema(contents.database()));
        Report<CatalogObject> report = new Report<CatalogObject>()
                .fixed("CATALOG_NAME", contents.database().name())
                .text("SCHEMA_NAME", CatalogObject::name)
                .text(
                        "SCHEMA_OWNER",
                        schema -> schema.name().equals(Names.INFORMATION_SCHEMA) ? null : contents.owner(schema))
                .fixed("IS_MANAGED_ACCESS", "NO");
        return containers(contents, report, schemas);
    }

    private static Outcome.Rows containers(
            Contents contents, Report<CatalogObject> report, List<CatalogObject> containers) {
        report.text("IS_TRANSIENT", container -> Contents.yesNo(container.persistence() == Persistence.TRANSIENT))
                .number("RETENTION_TIME", container -> Retention.days(contents.catalog(), container));
        return Contents.described(report, containers);
    }

    private static Outcome.Rows views(Contents contents) {
        Report<CatalogObject> report = contents.owned("TABLE")
                .text("VIEW_DEFINITION", view -> view.properties().get(PropertyNames.TEXT))
                .fixed("CHECK_OPTION", "NONE")
                .fixed("IS_UPDATABLE", "NO")
                .fixed("INSERTABLE_INTO", "NO")
                .fixed("IS_SECURE", "NO");
        return Contents.described(report, contents.objects(ObjectKind.VIEW));
    }

    private static Outcome.Rows sequences(Contents contents) {
        Function<CatalogObject, Counter> counter = sequence -> Counter.of(sequence.id(), 0, sequence.properties());
        Report<CatalogObject> report = contents.owned("SEQUENCE")
                .fixed("DATA_TYPE", "NUMBER")
                .text("START_VALUE", counter.andThen(own -> Long.toString(own.start())))
                .text("INCREMENT", counter.andThen(own -> Long.toString(own.increment())))
                .fixed("CYCLE_OPTION", "NO");
        return Contents.described(report, contents.objects(ObjectKind.SEQUENCE));
    }

    private static Outcome.Rows functions(Contents contents) {
        Report<CatalogObject> report = contents.owned("FUNCTION")
                .text("ARGUMENT_SIGNATURE", FunctionDefinition::parameters)
                .text("DATA_TYPE", function -> FunctionDefinition.of(function).returns())
                .fixed("FUNCTION_LANGUAGE", "SQL")
                .text(
                        "FUNCTION_DEFINITION",
                        function -> FunctionDefinition.of(function).body())
                .fixed("IS_SECURE", "NO");
        return Contents.described(report, contents.objects(ObjectKind.FUNCTION));
    }

    private static Outcome.Rows stages(Contents contents) {
        Function<CatalogObject, Optional<String>> url =
                stage -> StoredOption.in(stage.properties(), StoredOption.URL).map(StoredOption::text);
        Report<CatalogObject> report = contents.owned("STAGE")
                .text("STAGE_URL", stage -> url.apply(stage).orElse(null))
                .text("STAGE_TYPE", stage -> url.apply(stage).isPresent() ? "External Named" : "Internal Named");
        return Contents.described(report, contents.objects(ObjectKind.STAGE));
    }

    private static Outcome.Rows fileFormats(Contents contents) {
        Report<CatalogObject> report = contents.owned("FILE_FORMAT")
                .text(
                        "FILE_FORMAT_TYPE",
                        format -> StoredOption.in(format.properties(), "TYPE")
                                .map(type -> type.text().toUpperCase(Locale.ROOT))
                                .orElse("CSV"));
        return Contents.described(report, contents.objects(ObjectKind.FILE_FORMAT));
    }

    private static Outcome.Rows privileges(Contents contents, String prefix, ObjectKind... kinds) {
        Catalog catalog = contents.catalog();
        return contents.<HeldPrivilege>located(
                        prefix, HeldPrivilege::object, row -> row.object().name())
                .text("OBJECT_TYPE", row -> row.object().kind().name())
                .text("GRANTOR", row -> catalog.get(row.grant().grantorId()).name())
                .text("GRANTEE", row -> row.grantee().name())
                .text("PRIVILEGE_TYPE", row -> row.grant().privilege().words())
                .text("IS_GRANTABLE", row -> Contents.yesNo(row.grant().withOption()))
                .time("CREATED", row -> row.grant().time())
                .outcome(
                        StatementKind.SELECT,
                        contents.objects(kinds).stream()
                                .flatMap(object -> HeldPrivilege.on(catalog, object).stream())
                                .toList());
    }

    private static Outcome.Rows enabledRoles(Contents contents) {
        return new Report<CatalogObject>()
                .text("ROLE_NAME", CatalogObject::name)
                .text("ROLE_OWNER", contents::owner)
                .outcome(
                        StatementKind.SELECT,
                        contents.rights().roleIds().stream()
                                .map(contents.catalog()::get)
                                .toList());
    }
}
