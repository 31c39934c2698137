package dev.firn.functions.session;

import dev.firn.columnar.type.TypeKind;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;

/**
 * What binding needs to know of the session. Whatever a function uses of it becomes a literal in the expression.
 *
 * @param parameters by upper-case name; a {@link Setting} that is absent has its default, and other names are ignored
 */
public record SessionSettings(Instant statementTime, Map<String, String> parameters) {
    public static final SessionSettings DEFAULTS = new SessionSettings(Instant.EPOCH, Map.of());

    public String get(Setting setting) {
        return parameters.getOrDefault(setting.name(), setting.defaultValue());
    }

    public int number(Setting setting) {
        return Integer.parseInt(get(setting));
    }

    /** What a plain TIMESTAMP means. */
    public TypeKind timestampKind() {
        return TypeKind.valueOf(get(Setting.TIMESTAMP_TYPE_MAPPING).toUpperCase(Locale.ROOT));
    }

    /** The format in which a date, time or timestamp becomes text. */
    public String outputFormat(TypeKind kind) {
        String format = get(Setting.valueOf(kind + "_OUTPUT_FORMAT"));
        return format.isEmpty() ? get(Setting.TIMESTAMP_OUTPUT_FORMAT) : format;
    }

    /** The format in which text is read as a date, time or timestamp. */
    public String inputFormat(TypeKind kind) {
        return get(kind.isTimestamp() ? Setting.TIMESTAMP_INPUT_FORMAT : Setting.valueOf(kind + "_INPUT_FORMAT"));
    }
}
