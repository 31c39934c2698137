/** Turns text into syntax trees. */
@NullMarked
package dev.firn.sql.parser;

import org.jspecify.annotations.NullMarked;
