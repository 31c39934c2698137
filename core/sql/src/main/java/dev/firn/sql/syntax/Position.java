package dev.firn.sql.syntax;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import java.util.function.Supplier;

/** A place in the text of a statement. Lines count from 1 and columns from 0, as in Snowflake's messages. */
public record Position(int line, int column) {
    public static final Position START = new Position(1, 0);

    private static final String PREFIX = "SQL compilation error:";

    /** A compilation error at this place. */
    public FirnException error(ErrorCode code, String message) {
        return code.error(PREFIX + " error line " + line + " at position " + column + "\n" + message);
    }

    /** Gives an error this place, unless it is already worded as a compilation error . */
    public FirnException locate(FirnException error) {
        return error.getMessage().startsWith(PREFIX) ? error : error(error.code(), error.getMessage());
    }

    public <T> T locating(Supplier<T> work) {
        try {
            return work.get();
        } catch (FirnException error) {
            throw locate(error);
        }
    }

    public FirnException unsupported(String feature) {
        return error(ErrorCode.UNSUPPORTED, "Unsupported feature '" + feature + "'.");
    }
}
