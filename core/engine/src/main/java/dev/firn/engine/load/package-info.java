/** Turns files into rows, whatever their format: shares the work, converts, and accounts for bad rows. */
@NullMarked
package dev.firn.engine.load;

import org.jspecify.annotations.NullMarked;
