package dev.firn.columnar.store;

/** An object and its size. */
public record StoredFile(String key, long bytes) {}
