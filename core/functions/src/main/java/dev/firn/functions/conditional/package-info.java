/** Functions that choose between their arguments. */
@NullMarked
package dev.firn.functions.conditional;

import org.jspecify.annotations.NullMarked;
