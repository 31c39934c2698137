/** Functions on text and binary values, which work on the bytes in place. */
@NullMarked
package dev.firn.functions.string;

import org.jspecify.annotations.NullMarked;
