/** CSV, read and written. */
@NullMarked
package dev.firn.engine.format.csv;

import org.jspecify.annotations.NullMarked;
