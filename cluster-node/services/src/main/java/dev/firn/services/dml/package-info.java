/** Statements that read or change rows. */
@NullMarked
package dev.firn.services.dml;

import org.jspecify.annotations.NullMarked;
