package dev.firn.functions.routine;

/**
 * Marks a parameter that takes no SQL argument. Each worker makes one per call site, with the public constructor that
 * has no parameters, and passes it on every row: a random generator, or scratch space.
 */
public interface CallState {}
