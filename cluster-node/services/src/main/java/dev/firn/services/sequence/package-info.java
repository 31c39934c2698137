/** The values of sequences and AUTOINCREMENT columns. */
@NullMarked
package dev.firn.services.sequence;

import org.jspecify.annotations.NullMarked;
