package dev.firn.functions.session;

/** A session parameter that functions and casts read, with its default. */
public enum Setting {
    TIMEZONE("UTC"),
    TIMESTAMP_TYPE_MAPPING("TIMESTAMP_NTZ"),
    WEEK_START("0"),
    WEEK_OF_YEAR_POLICY("0"),
    TWO_DIGIT_CENTURY_START("1970"),
    DATE_INPUT_FORMAT("AUTO"),
    TIME_INPUT_FORMAT("AUTO"),
    TIMESTAMP_INPUT_FORMAT("AUTO"),
    BINARY_INPUT_FORMAT("HEX"),
    DATE_OUTPUT_FORMAT("YYYY-MM-DD"),
    TIME_OUTPUT_FORMAT("HH24:MI:SS"),
    TIMESTAMP_OUTPUT_FORMAT("YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM"),
    TIMESTAMP_NTZ_OUTPUT_FORMAT("YYYY-MM-DD HH24:MI:SS.FF3"),
    TIMESTAMP_LTZ_OUTPUT_FORMAT(""),
    TIMESTAMP_TZ_OUTPUT_FORMAT(""),
    BINARY_OUTPUT_FORMAT("HEX");

    private final String defaultValue;

    Setting(String defaultValue) {
        this.defaultValue = defaultValue;
    }

    public String defaultValue() {
        return defaultValue;
    }
}
