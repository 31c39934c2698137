package dev.firn.services.access;

import dev.firn.metadata.catalog.ObjectKind;
import java.util.List;

/** What a role can be allowed to do to an object. Their names are stored. */
public enum Privilege {
    OWNERSHIP,
    USAGE,
    MONITOR,
    MODIFY,
    OPERATE,
    SELECT,
    INSERT,
    UPDATE,
    DELETE,
    TRUNCATE,
    REFERENCES,
    READ,
    WRITE,
    CREATE_DATABASE,
    CREATE_WAREHOUSE,
    CREATE_USER,
    CREATE_ROLE,
    CREATE_SCHEMA,
    CREATE_TABLE,
    CREATE_VIEW,
    CREATE_FUNCTION,
    CREATE_SEQUENCE,
    CREATE_STAGE,
    CREATE_FILE_FORMAT,
    MANAGE_GRANTS,
    /** Reading SNOWFLAKE.ACCOUNT_USAGE. It is granted on that database, and kept with the account. */
    IMPORTED_PRIVILEGES;

    /** What GRANT ALL gives on an object of that kind. */
    public static List<Privilege> allOn(ObjectKind kind) {
        return switch (kind) {
            case ACCOUNT ->
                List.of(CREATE_DATABASE, CREATE_WAREHOUSE, CREATE_USER, CREATE_ROLE, MANAGE_GRANTS, MONITOR);
            case DATABASE -> List.of(USAGE, MONITOR, MODIFY, CREATE_SCHEMA);
            case SCHEMA ->
                List.of(
                        USAGE,
                        MONITOR,
                        MODIFY,
                        CREATE_TABLE,
                        CREATE_VIEW,
                        CREATE_FUNCTION,
                        CREATE_SEQUENCE,
                        CREATE_STAGE,
                        CREATE_FILE_FORMAT);
            case TABLE -> List.of(SELECT, INSERT, UPDATE, DELETE, TRUNCATE, REFERENCES);
            case VIEW -> List.of(SELECT, REFERENCES);
            case FUNCTION, SEQUENCE, FILE_FORMAT -> List.of(USAGE);
            case STAGE -> List.of(USAGE, READ, WRITE);
            case WAREHOUSE -> List.of(USAGE, OPERATE, MONITOR, MODIFY);
            case USER, ROLE -> List.of();
        };
    }

    /** What its container must allow for an object of that kind to be made. */
    public static Privilege toCreate(ObjectKind kind) {
        return valueOf("CREATE_" + kind.name());
    }

    /** As SQL spells it. */
    public String words() {
        return name().replace('_', ' ');
    }
}
