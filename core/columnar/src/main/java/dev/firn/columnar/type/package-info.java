/** SQL types, and the three lanes that hold their values. */
@NullMarked
package dev.firn.columnar.type;

import org.jspecify.annotations.NullMarked;
