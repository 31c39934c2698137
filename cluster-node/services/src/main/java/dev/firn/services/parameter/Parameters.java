package dev.firn.services.parameter;

import static dev.firn.services.parameter.Parameter.choice;
import static dev.firn.services.parameter.Parameter.flag;
import static dev.firn.services.parameter.Parameter.number;
import static dev.firn.services.parameter.Parameter.require;
import static dev.firn.services.parameter.Parameter.text;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.functions.registry.NearNames;
import dev.firn.functions.session.Setting;
import dev.firn.metadata.catalog.Pause;
import dev.firn.metadata.catalog.Retention;
import dev.firn.services.parameter.Parameter.Scope;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Every parameter. */
public final class Parameters {
    private static final int LONGEST_TEXT = 2000;
    private static final Map<String, Parameter> BY_NAME = new TreeMap<>();

    public static final Parameter AUTOCOMMIT = add(flag("AUTOCOMMIT", true));
    public static final Parameter TRANSACTION_ABORT_ON_ERROR = add(flag("TRANSACTION_ABORT_ON_ERROR", false));
    public static final Parameter QUOTED_IDENTIFIERS_IGNORE_CASE = add(flag("QUOTED_IDENTIFIERS_IGNORE_CASE", false));
    public static final Parameter LOCK_TIMEOUT = add(number("LOCK_TIMEOUT", 43_200, 0, Integer.MAX_VALUE));
    public static final Parameter STATEMENT_TIMEOUT = add(number("STATEMENT_TIMEOUT_IN_SECONDS", 172_800, 0, 604_800));
    public static final Parameter MULTI_STATEMENT_COUNT = add(number("MULTI_STATEMENT_COUNT", 1, 0, Integer.MAX_VALUE));
    public static final Parameter QUERY_TAG = add(text("QUERY_TAG", "", Parameters::shortText));

    public static final Parameter USE_CACHED_RESULT = add(flag("USE_CACHED_RESULT", true));
    public static final Parameter ENABLE_PRUNING = add(flag("ENABLE_PRUNING", true));
    public static final Parameter FORCE_DISTRIBUTION = add(flag("FORCE_DISTRIBUTION", false));
    public static final Parameter FORCE_SPILL = add(flag("FORCE_SPILL", false));
    public static final Parameter MAX_PARTITION_ROWS =
            add(number("MAX_PARTITION_ROWS", 2_000_000, 1, 2_000_000).in(Scope.OBJECT));

    static {
        add(number(Retention.DAYS, 1, 0, 90).in(Scope.OBJECT));
        add(flag(Pause.PROPERTY, false).in(Scope.ACCOUNT_ONLY));
        add(number(Retention.MINIMUM_DAYS, 0, 0, 90).in(Scope.ACCOUNT_ONLY));

        add(flag("ERROR_ON_NONDETERMINISTIC_MERGE", true));
        add(flag("ERROR_ON_NONDETERMINISTIC_UPDATE", false));
        add(choice("DEFAULT_NULL_ORDERING", "LAST", "FIRST", "LAST"));
        for (Setting setting : Setting.values()) {
            add(readByFunctions(setting));
        }
        // Drivers read these.
        add(choice("JDBC_QUERY_RESULT_FORMAT", "ARROW", "ARROW", "JSON"));
        add(choice("CLIENT_TIMESTAMP_TYPE_MAPPING", "TIMESTAMP_LTZ", "TIMESTAMP_LTZ", "TIMESTAMP_NTZ"));
        add(number("CLIENT_RESULT_CHUNK_SIZE", 160, 16, 160));
        add(number("CLIENT_PREFETCH_THREADS", 4, 1, 10));
        add(number("CLIENT_MEMORY_LIMIT", 1536, 1, Integer.MAX_VALUE));
        add(flag("CLIENT_SESSION_KEEP_ALIVE", false));
        add(flag("CLIENT_RESULT_COLUMN_CASE_INSENSITIVE", false));
        add(flag("JDBC_TREAT_DECIMAL_AS_INT", true));
        add(flag("JDBC_TREAT_TIMESTAMP_NTZ_AS_UTC", false));
        add(flag("JDBC_USE_SESSION_TIMEZONE", true));
    }

    private Parameters() {}

    /** In order of name. */
    public static Collection<Parameter> all() {
        return Collections.unmodifiableCollection(BY_NAME.values());
    }

    public static Optional<Parameter> find(String name) {
        return Optional.ofNullable(BY_NAME.get(name.toUpperCase(Locale.ROOT)));
    }

    /** The parameter, or the user's error. */
    public static Parameter named(String name) {
        return find(name)
                .orElseThrow(() -> ErrorCode.INVALID_VALUE.error("SQL compilation error:\ninvalid parameter '" + name
                        + "'." + NearNames.hint(name, BY_NAME.keySet())));
    }

    /** The parameter, or the user's error if it cannot be set there. */
    public static Parameter named(String name, Scope scope) {
        Parameter parameter = named(name);
        if (parameter.scope() != scope) {
            String place = switch (parameter.scope()) {
                case ACCOUNT_ONLY -> "the account";
                case SESSION -> "the account or a session";
                case OBJECT -> "the account, a database, a schema or a table";
            };
            throw ErrorCode.INVALID_VALUE.error(
                    "SQL compilation error:\nparameter '%s' can be set only on %s.".formatted(parameter.name(), place));
        }
        return parameter;
    }

    private static Parameter add(Parameter parameter) {
        BY_NAME.put(parameter.name(), parameter);
        return parameter;
    }

    private static Parameter readByFunctions(Setting setting) {
        String name = setting.name();
        String standard = setting.defaultValue();
        return switch (setting) {
            case TIMEZONE -> text(name, standard, Parameters::timeZone);
            case TIMESTAMP_TYPE_MAPPING -> choice(name, standard, "TIMESTAMP_NTZ", "TIMESTAMP_LTZ", "TIMESTAMP_TZ");
            case WEEK_START -> number(name, Long.parseLong(standard), 0, 7);
            case WEEK_OF_YEAR_POLICY -> number(name, Long.parseLong(standard), 0, 1);
            case TWO_DIGIT_CENTURY_START -> number(name, Long.parseLong(standard), 1900, 2100);
            case BINARY_INPUT_FORMAT -> choice(name, standard, "HEX", "BASE64", "UTF8", "UTF-8");
            case BINARY_OUTPUT_FORMAT -> choice(name, standard, "HEX", "BASE64");
            default -> text(name, standard, Parameters::shortText);
        };
    }

    private static String timeZone(String value) {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(value::equalsIgnoreCase)
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("it must be a zone such as UTC or Europe/Oslo"));
    }

    private static String shortText(String value) {
        require(value.length() <= LONGEST_TEXT, "it can have at most " + LONGEST_TEXT + " characters");
        return value;
    }
}
