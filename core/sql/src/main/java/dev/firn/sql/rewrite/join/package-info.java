/** Chooses the order of joins, their keys, and which side each builds. */
@NullMarked
package dev.firn.sql.rewrite.join;

import org.jspecify.annotations.NullMarked;
