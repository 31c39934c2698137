package dev.firn.functions.routine;

import dev.firn.columnar.variant.VariantBuilder;

/** Where a call site builds its variant result. */
public final class VariantScratch extends VariantBuilder implements CallState {}
