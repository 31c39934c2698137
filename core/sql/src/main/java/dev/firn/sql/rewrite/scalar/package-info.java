/** Rewrites of single expressions, and what may be concluded about them. */
@NullMarked
package dev.firn.sql.rewrite.scalar;

import org.jspecify.annotations.NullMarked;
