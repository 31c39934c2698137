package dev.firn.functions.routine;

import dev.firn.columnar.value.BytesBuilder;

/** Where a call site builds its text or binary result. */
public final class Scratch extends BytesBuilder implements CallState {}
