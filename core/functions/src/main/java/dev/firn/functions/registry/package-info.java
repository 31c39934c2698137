/** Finds the function that a name means. */
@NullMarked
package dev.firn.functions.registry;

import org.jspecify.annotations.NullMarked;
