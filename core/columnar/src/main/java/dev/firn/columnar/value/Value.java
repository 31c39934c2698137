package dev.firn.columnar.value;

/** One value that is not NULL. Its SQL type is kept elsewhere; values of one lane compare in SQL's order. */
public sealed interface Value extends Comparable<Value> permits Int128, Real, Bytes {}
