package dev.firn.engine.load;

import dev.firn.columnar.type.DataType;

/** What a query can ask about the file that a row came from, as {@code METADATA$<name>}. */
public enum FileMetadata {
    FILENAME,
    FILE_ROW_NUMBER,
    FILE_CONTENT_KEY,
    FILE_LAST_MODIFIED,
    START_SCAN_TIME;

    public String columnName() {
        return "METADATA$" + name();
    }

    public DataType type() {
        return switch (this) {
            case FILENAME, FILE_CONTENT_KEY -> DataType.VARCHAR;
            case FILE_ROW_NUMBER -> DataType.COUNT;
            case FILE_LAST_MODIFIED -> DataType.TIMESTAMP_NTZ;
            case START_SCAN_TIME -> DataType.TIMESTAMP_LTZ;
        };
    }
}
