package dev.firn.metadata.history;

/** Work that stored the same rows another way, such as COMPACT or RECLUSTER. */
public record Rewrite(String operation, long rows) {}
