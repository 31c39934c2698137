package dev.firn.metadata.catalog;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import java.util.Locale;

/** The kinds of named object. Their names are stored. */
public enum ObjectKind {
    ACCOUNT,
    USER,
    ROLE,
    WAREHOUSE,
    DATABASE,
    SCHEMA,
    TABLE,
    VIEW,
    FUNCTION,
    STAGE,
    FILE_FORMAT,
    SEQUENCE;

    /** Tables and views draw on one set of names; every other kind has its own. */
    ObjectKind namespace() {
        return this == VIEW ? TABLE : this;
    }

    /** Whether it lies directly in the account, and so has a name of one part. */
    public boolean isTopLevel() {
        return this == DATABASE || this == WAREHOUSE || this == USER || this == ROLE;
    }

    /** Whether it has a retention period, and so can be undropped. */
    public boolean hasRetention() {
        return this == DATABASE || this == SCHEMA || this == TABLE;
    }

    /** The kind as a message begins with it. */
    public String title() {
        return name().charAt(0) + name().substring(1).replace('_', ' ').toLowerCase(Locale.ROOT);
    }

    public FirnException notFound(String name) {
        ErrorCode code = this == TABLE ? ErrorCode.TABLE_NOT_FOUND : ErrorCode.OBJECT_NOT_FOUND;
        return code.error("SQL compilation error:\n%s '%s' does not exist or not authorized.".formatted(title(), name));
    }
}
