/** Arithmetic, rounding, and mathematical and bitwise functions. */
@NullMarked
package dev.firn.functions.numeric;

import org.jspecify.annotations.NullMarked;
