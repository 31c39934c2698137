/** Statements as they were written, before any name is looked up. */
@NullMarked
package dev.firn.sql.syntax;

import org.jspecify.annotations.NullMarked;
