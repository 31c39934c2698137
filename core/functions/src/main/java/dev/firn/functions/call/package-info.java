/** Builds the literals and routine calls that expressions are made of. */
@NullMarked
package dev.firn.functions.call;

import org.jspecify.annotations.NullMarked;
