/** Running figures about the whole process, for monitoring. */
@NullMarked
package dev.firn.columnar.meter;

import org.jspecify.annotations.NullMarked;
