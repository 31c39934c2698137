/** Reads and writes scalar values as UTF-8 text. Casts and file loading share it. */
@NullMarked
package dev.firn.functions.format;

import org.jspecify.annotations.NullMarked;
