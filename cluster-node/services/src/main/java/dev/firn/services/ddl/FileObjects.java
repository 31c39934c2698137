package dev.firn.services.ddl;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.Variant;
import dev.firn.functions.cast.VariantUnwrapping;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.semistructured.Extraction;
import dev.firn.services.api.Outcome;
import dev.firn.services.resolve.StatementResolver;
import dev.firn.services.statement.StatementContext;
import dev.firn.sql.command.ColumnDefinition;
import dev.firn.sql.command.Create;
import dev.firn.sql.parser.Parser;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** CREATE STAGE, CREATE FILE FORMAT, and CREATE TABLE from what INFER_SCHEMA found. */
public final class FileObjects {
    private FileObjects() {}

    public static Outcome create(StatementContext context, Create.FileObject object) {
        return new Creating(context, object.header()).create(List.of());
    }

    public static Outcome createTable(StatementContext context, Create.TableFromTemplate template) {
        StatementResolver resolver = new StatementResolver(context);
        List<Expr.Literal> cells =
                resolver
                        .runner()
                        .literals(resolver.binder().query(template.columns()).plan(), 2)
                        .stream()
                        .flatMap(List::stream)
                        .toList();
        if (cells.size() != 1
                || !cells.getFirst().type().kind().isSemiStructured()
                || !(cells.getFirst().value() instanceof Bytes array)
                || !Variant.isArray(array)
                || Variant.size(array) == 0) {
            throw invalidTemplate();
        }
        List<ColumnDefinition> columns = IntStream.range(0, Variant.size(array))
                .mapToObj(index -> Variant.element(array, index))
                .sorted(Comparator.comparing(column ->
                        Objects.requireNonNullElse(Extraction.field(column, Bytes.of("ORDER_ID")), Variant.UNDEFINED)))
                .map(column -> new ColumnDefinition(
                        text(column, "COLUMN_NAME"),
                        Parser.type(text(column, "TYPE"), context.parseOptions()),
                        !text(column, "NULLABLE").equalsIgnoreCase("false"),
                        null,
                        null,
                        null,
                        template.header().name().position()))
                .toList();
        return Tables.create(context, new Create.Table(template.header(), columns, List.of(), null));
    }

    private static String text(Bytes column, String key) {
        Bytes value = Extraction.field(column, Bytes.of(key));
        if (value == null) {
            throw invalidTemplate();
        }
        return String.valueOf(VariantUnwrapping.toText(value, new JsonPrinter(ZoneOffset.UTC)));
    }

    private static FirnException invalidTemplate() {
        return ErrorCode.BAD_ARGUMENT.error(
                "A template is one array with an object for each column, holding its COLUMN_NAME, TYPE and NULLABLE. "
                        + "If it comes from INFER_SCHEMA, check that the location has files.");
    }
}
