/** Evaluates expressions one value at a time, with the methods that compiled loops call. */
@NullMarked
package dev.firn.functions.interpret;

import org.jspecify.annotations.NullMarked;
