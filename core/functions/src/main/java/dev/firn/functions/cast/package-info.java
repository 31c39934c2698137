/** Conversions between types, and the rules for which of them happen unasked. */
@NullMarked
package dev.firn.functions.cast;

import org.jspecify.annotations.NullMarked;
