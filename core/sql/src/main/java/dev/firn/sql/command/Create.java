package dev.firn.sql.command;

import dev.firn.sql.syntax.QualifiedName;
import dev.firn.sql.syntax.Query;
import dev.firn.sql.syntax.TimeTravel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The CREATE statements. */
public sealed interface Create extends Command {
    /** The name of the option whose values are the expressions of a clustering key, as they were written. */
    String CLUSTER_BY = "CLUSTER BY";

    /** The name of the option that stands for these words. */
    String COPY_GRANTS = "COPY GRANTS";

    Header header();

    /** What they all begin with. */
    record Header(
            ObjectType type,
            QualifiedName name,
            boolean orReplace,
            boolean ifNotExists,
            Lifetime lifetime,
            List<Option> options) {
        public Header withName(QualifiedName newName) {
            return new Header(type, newName, orReplace, ifNotExists, lifetime, options);
        }
    }

    /** The word before the object's type. */
    enum Lifetime {
        PERMANENT,
        TRANSIENT,
        TEMPORARY
    }

    /** A database or a schema. */
    record Container(Header header) implements Create {}

    record Table(
            Header header,
            List<ColumnDefinition> columns,
            List<Constraint> constraints,
            @Nullable Query query) implements Create {}

    /** {@code columns} gives one array, with an object for each column. */
    record TableFromTemplate(Header header, Query columns) implements Create {}

    /** A stage or a file format. */
    record FileObject(Header header) implements Create {}

    record TableLike(Header header, QualifiedName source) implements Create {}

    record Clone(
            Header header, QualifiedName source, @Nullable TimeTravel point, boolean skipsExpiredTables)
            implements Create {}

    record View(Header header, List<ColumnDefinition> columns, String queryText) implements Create {}

    /** {@code results} are the columns of a table function, or the one result of a scalar function. */
    record SqlFunction(
            Header header,
            List<ColumnDefinition> parameters,
            boolean returnsTable,
            List<ColumnDefinition> results,
            String body)
            implements Create {}

    /** START and INCREMENT are among the header's options. */
    record Sequence(Header header) implements Create {}

    record Warehouse(Header header) implements Create {}
}
