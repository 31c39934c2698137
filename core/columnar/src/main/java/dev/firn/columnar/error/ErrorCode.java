package dev.firn.columnar.error;

/** Snowflake's error numbers and SQL states. Clients branch on these, so they follow Snowflake exactly. */
public enum ErrorCode {
    UNSUPPORTED(2, "0A000"),
    STATEMENT_COUNT(8, "0A000"),
    INTERNAL(603, "XX000"),
    CANCELLED(604, "57014"),
    NO_WAREHOUSE(606, "57P03"),
    LOCK_TIMEOUT(625, "57014"),
    STATEMENT_TIMEOUT(630, "57014"),
    TIME_TRAVEL_UNAVAILABLE(707, "02000"),
    STATEMENT_NOT_FOUND(709, "02000"),
    INVALID_IDENTIFIER(904, "42000"),
    WRONG_ARGUMENT_COUNT(939, "22023"),
    INVALID_GROUP_BY(979, "42601"),
    SYNTAX(1003, "42000"),
    INVALID_VALUE(1008, "22023"),
    NOT_CONSTANT(1015, "22023"),
    INVALID_ARGUMENT_TYPES(1044, "42P13"),
    ALREADY_EXISTS(2002, "42710"),
    TABLE_NOT_FOUND(2003, "42S02"),
    OBJECT_NOT_FOUND(2003, "02000"),
    WRONG_COLUMN_COUNT(2020, "21S01"),
    DUPLICATE_COLUMN(2025, "42S21"),
    AMBIGUOUS_COLUMN(2028, "42601"),
    MISPLACED_FUNCTION(2035, "42601"),
    CANNOT_USE_OBJECT(2043, "02000"),
    BIND_VARIABLE_NOT_SET(2049, "42601"),
    UNKNOWN_FUNCTION(2140, "42601"),
    UNKNOWN_VARIABLE(2211, "02000"),
    INSUFFICIENT_PRIVILEGES(3001, "42501"),
    INVALID_WAREHOUSE_STATE(90064, "22000"),
    NO_CURRENT_DATABASE(90105, "22000"),
    NO_CURRENT_SCHEMA(90106, "22000"),
    SUBQUERY_RETURNED_SEVERAL_ROWS(90150, "22000"),
    BAD_FILE_FORMAT(100016, "22000"),
    BAD_TIMESTAMP(100035, "22007"),
    BAD_BOOLEAN(100037, "22018"),
    BAD_NUMBER(100038, "22018"),
    BAD_DATE(100040, "22007"),
    NUMBER_OUT_OF_RANGE(100046, "22003"),
    BAD_REGULAR_EXPRESSION(100048, "2201B"),
    DIVISION_BY_ZERO(100051, "22012"),
    BAD_JSON(100069, "22P02"),
    BAD_VARIANT_CAST(100071, "22000"),
    NULL_IN_NOT_NULL_COLUMN(100072, "22000"),
    STRING_TOO_LONG(100078, "22000"),
    WRONG_FILE_COLUMN_COUNT(100080, "22000"),
    DUPLICATE_ROW_IN_DML(100090, "42P18"),
    BAD_XML(100100, "22P02"),
    DUPLICATE_KEY(100103, "22000"),
    BAD_TIME(100108, "22007"),
    LOGIN_THROTTLED(390102, "08004"),

    BAD_ADDRESS(100139, "22000"),
    // Snowflake publishes no numbers for these, so they are Firn's own.
    BAD_ARGUMENT(190001, "22023"),
    LIMIT_EXCEEDED(190002, "54000"),
    OUT_OF_MEMORY(190003, "53200"),
    CONCURRENT_CHANGE(190020, "40001"),
    DEADLOCK(190021, "40001"),
    TRANSACTION_ABORTED(190022, "25000"),
    COMMIT_IN_DOUBT(190023, "40003"),
    NODE_LOST(190030, "08006"),
    DAMAGED_FILE(190004, "XX001"),
    STORAGE_FAILURE(190005, "58030");

    private final int number;
    private final String sqlState;

    ErrorCode(int number, String sqlState) {
        this.number = number;
        this.sqlState = sqlState;
    }

    public int number() {
        return number;
    }

    public String sqlState() {
        return sqlState;
    }

    /** Whether a row's value is the cause (SQL class 22), so that a TRY_ function gives NULL for it. */
    public boolean isDataError() {
        return sqlState.startsWith("22");
    }

    public FirnException error(String message) {
        return new FirnException(this, message, null);
    }

    public FirnException error(String message, Throwable cause) {
        return new FirnException(this, message, cause);
    }
}
