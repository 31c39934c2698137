package dev.firn.server.differential;

/** A column or expression that a generated query can refer to. */
record Field(String sql, Kind kind) {}
