/** The binary form of VARIANT, OBJECT and ARRAY values, with JSON in and out. */
@NullMarked
package dev.firn.columnar.variant;

import org.jspecify.annotations.NullMarked;
