/** Turns subqueries, correlated or not, into joins. */
@NullMarked
package dev.firn.sql.rewrite.subquery;

import org.jspecify.annotations.NullMarked;
