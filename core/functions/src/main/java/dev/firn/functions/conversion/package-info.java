/** The TO_ and TRY_TO_ functions: casts that can take a format. */
@NullMarked
package dev.firn.functions.conversion;

import org.jspecify.annotations.NullMarked;
