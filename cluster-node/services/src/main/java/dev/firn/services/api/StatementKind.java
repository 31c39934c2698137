package dev.firn.services.api;

/** The families of statement that clients tell apart. */
public enum StatementKind {
    SELECT,
    INSERT,
    UPDATE,
    DELETE,
    MERGE,
    COPY,
    ALTER_SESSION,
    USE,
    TRANSACTION,
    DDL,
    SHOW,
    DESCRIBE,
    LIST,
    REMOVE,
    PUT,
    GET
}
