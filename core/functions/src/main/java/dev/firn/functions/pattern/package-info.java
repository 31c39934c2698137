/** LIKE and ILIKE. */
@NullMarked
package dev.firn.functions.pattern;

import org.jspecify.annotations.NullMarked;
