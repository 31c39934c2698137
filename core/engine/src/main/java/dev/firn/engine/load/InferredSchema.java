package dev.firn.engine.load;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.session.SessionSettings;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The columns that files have, in order of appearance, with the narrowest types that hold all their values. */
public final class InferredSchema {
    public static final int MAX_COLUMNS = 10_000;

    private final boolean ignoresCase;
    private final SessionSettings settings;
    private final Map<String, Column> columns = new LinkedHashMap<>();

    /** One column, so far. */
    public static final class Column {
        private final String name;
        private final Set<String> files = new LinkedHashSet<>();
        private DataType type = DataType.NULL;

        private Column(String name) {
            this.name = name;
        }

        public String name() {
            return name;
        }

        public Set<String> files() {
            return files;
        }

        /** NULL until a value has been seen. */
        public DataType type() {
            return type;
        }

        public void include(DataType seen) {
            type = type.equals(seen) || seen.kind() == TypeKind.NULL ? type : wider(type, seen);
        }
    }

    public InferredSchema(boolean ignoresCase, SessionSettings settings) {
        this.ignoresCase = ignoresCase;
        this.settings = settings;
    }

    public SessionSettings settings() {
        return settings;
    }

    public Column column(String name, InputFile file) {
        Column column = columns.computeIfAbsent(ignoresCase ? name.toUpperCase(Locale.ROOT) : name, Column::new);
        if (columns.size() > MAX_COLUMNS) {
            throw ErrorCode.LIMIT_EXCEEDED.error("The files have more than " + MAX_COLUMNS + " different columns.");
        }
        column.files.add(file.name());
        return column;
    }

    public List<Column> columns() {
        return List.copyOf(columns.values());
    }

    private static DataType wider(DataType left, DataType right) {
        if (left.kind() == TypeKind.NULL) {
            return right;
        } else if (left.kind().isSemiStructured() || right.kind().isSemiStructured()) {
            return DataType.VARIANT;
        } else if (left.kind() == TypeKind.NUMBER && right.kind() == TypeKind.NUMBER) {
            int scale = Math.max(left.scale(), right.scale());
            int digits = Math.max(left.precision() - left.scale(), right.precision() - right.scale()) + scale;
            return digits <= DataType.MAX_PRECISION ? DataType.number(digits, scale) : DataType.FLOAT;
        } else if (Casts.isNumeric(left.kind()) && Casts.isNumeric(right.kind())) {
            return DataType.FLOAT;
        } else if (Casts.hasDate(left.kind()) && Casts.hasDate(right.kind())) {
            return new Casts(SessionSettings.DEFAULTS).commonType(left, right);
        }
        return left.kind() == right.kind() ? Casts.widest(left.kind()) : DataType.VARCHAR;
    }
}
