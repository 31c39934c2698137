/** Functions on VARIANT, OBJECT and ARRAY values. */
@NullMarked
package dev.firn.functions.semistructured;

import org.jspecify.annotations.NullMarked;
