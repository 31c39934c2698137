package dev.firn.metadata.serial;

/** Marks what actors send each other. Between nodes it travels as Jackson CBOR; see {@link RecordsModule}. */
public interface Message {}
