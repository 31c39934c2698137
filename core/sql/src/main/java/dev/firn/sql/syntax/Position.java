package dev.firn.sql.syntax;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;

/** A place in the text of a statement. Lines count from 1 and columns from 0, as in Snowflake's messages. */
public record Position(int line, int column) {
    public static final Position START = new Position(1, 0);

    /** A compilation error at this place. */
    public FirnException error(ErrorCode code, String message) {
        return code.error("SQL compilation error: error line " + line + " at position " + column + "\n" + message);
    }

    public FirnException unsupported(String feature) {
        return error(ErrorCode.UNSUPPORTED, "Unsupported feature '" + feature + "'.");
    }
}
