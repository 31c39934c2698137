/** Bound expressions: typed, serialisable, and with every conversion and session setting spelled out. */
@NullMarked
package dev.firn.functions.expression;

import org.jspecify.annotations.NullMarked;
