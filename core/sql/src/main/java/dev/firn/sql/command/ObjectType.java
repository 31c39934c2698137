package dev.firn.sql.command;

/** The word by which a command says what it acts on. */
public enum ObjectType {
    ACCOUNT,
    SESSION,
    ROLE,
    WAREHOUSE,
    DATABASE,
    SCHEMA,
    TABLE,
    VIEW,
    FUNCTION,
    STAGE,
    FILE_FORMAT,
    SEQUENCE
}
